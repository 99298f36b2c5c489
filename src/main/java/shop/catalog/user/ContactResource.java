package shop.catalog.user;

import cacheguard.cache.CoherentWrite;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.cached.DocumentResponses;
import cacheguard.http.conditional.Conditions;
import io.quarkus.security.Authenticated;
import io.smallrye.mutiny.Uni;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

/** Contact details, which no cache holds. */
@Path("/users/{id}/contact")
@Produces(MediaType.APPLICATION_JSON)
@Authenticated
@Tag(name = "Users")
class ContactResource {

    private final DocumentResponses responses;
    private final UserAccess access;
    private final UserService service;
    private final DatabaseGuard database;
    private final Function<String, Uni<Optional<Contact>>> lookups;

    ContactResource(DocumentResponses responses, UserAccess access, UserService service, DatabaseGuard database) {
        this.responses = responses;
        this.access = access;
        this.service = service;
        this.database = database;
        this.lookups = database.lookups(service::contacts);
    }

    @GET
    @Operation(summary = "Read a user's contact details")
    @APIResponseSchema(
            value = Contact.class,
            responseCode = "200",
            responseDescription = "The details, null where not set")
    @APIResponse(responseCode = "404", description = "No such user")
    public Uni<Response> get(@RestPath String id) {
        access.require(id);
        return lookups.apply(id).map(found -> responses.ok(found.orElseThrow(UserService::noSuchUser)));
    }

    @PUT
    @Consumes(MediaType.APPLICATION_JSON)
    @CoherentWrite
    @Operation(summary = "Replace a user's contact details")
    @APIResponseSchema(value = Contact.class, responseCode = "200", responseDescription = "The new details")
    @APIResponse(responseCode = "404", description = "No such user")
    public Uni<Response> put(@RestPath String id, @BeanParam Conditions conditions, @NotNull @Valid Contact contact) {
        access.require(id);
        return database.call(Lane.WRITE, () -> service.putContact(id, contact, conditions))
                .map(responses::ok);
    }
}
