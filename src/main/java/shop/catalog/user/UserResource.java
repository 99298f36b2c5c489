package shop.catalog.user;

import cacheguard.cache.Answer;
import cacheguard.cache.Batch;
import cacheguard.cache.CoherentWrite;
import cacheguard.cache.GuardedCache;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.auth.Caller;
import cacheguard.http.cached.DocumentResponses;
import cacheguard.http.conditional.Conditions;
import cacheguard.http.json.MergePatch;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import io.quarkus.security.Authenticated;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import shop.catalog.Roles;

/** Profiles are cached but not public, so the front filter never sees them. No cache holds contact details. */
@Path("/users")
@Produces(MediaType.APPLICATION_JSON)
@Authenticated
@Tag(name = "Users")
class UserResource {

    private static final Escaper PATH_SEGMENT = new PercentEscaper("-._~", false);

    private final GuardedCache<String, Profile> cache;
    private final DocumentResponses responses;
    private final Caller caller;
    private final UserService service;
    private final DatabaseGuard database;
    private final Function<String, Uni<Optional<Contact>>> contacts;

    UserResource(
            GuardedCache<String, Profile> cache,
            DocumentResponses responses,
            Caller caller,
            UserService service,
            DatabaseGuard database) {
        this.cache = cache;
        this.responses = responses;
        this.caller = caller;
        this.service = service;
        this.database = database;
        this.contacts = database.lookups(service::contacts);
    }

    @GET
    @RolesAllowed(Roles.USER_ADMIN)
    @Operation(summary = "Read up to 200 profiles")
    @APIResponse(
            responseCode = "200",
            description = "The profiles as `items`, in the order asked, and the ids that are `missing`")
    public Uni<Answer<Batch<String, Profile>>> getProfiles(
            @RestQuery("ids") @Parameter(description = "With commas between", required = true) List<String> ids) {
        return cache.answerAll(String.join(",", ids));
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read a profile")
    @APIResponse(responseCode = "200", description = "The profile")
    @APIResponse(responseCode = "404", description = "No such user")
    public Uni<Answer<Profile>> getProfile(@RestPath String id) {
        requireAccess(id);
        return cache.answer(id);
    }

    @PUT
    @Path("/{id}")
    @Consumes(MediaType.APPLICATION_JSON)
    @CoherentWrite
    @Operation(summary = "Create or replace a profile")
    @APIResponseSchema(value = Profile.class, responseCode = "200", responseDescription = "Replaced")
    @APIResponse(
            responseCode = "201",
            description = "Created",
            content = @Content(schema = @Schema(implementation = Profile.class)))
    public Uni<Response> putProfile(
            @RestPath String id, @BeanParam Conditions conditions, @NotNull @Valid ProfileRequest request) {
        requireAccess(id);
        return database.call(Lane.WRITE, () -> service.put(id, request, conditions))
                .map(saved -> saved.created()
                        ? responses.created("/users/" + PATH_SEGMENT.escape(id), saved.profile())
                        : responses.ok(saved.profile()));
    }

    @PATCH
    @Path("/{id}")
    @Consumes({MergePatch.MEDIA_TYPE, MediaType.APPLICATION_JSON})
    @CoherentWrite
    @Operation(summary = "Change some fields of a profile")
    @RequestBody(
            content =
                    @Content(
                            schema = @Schema(implementation = ProfileRequest.class),
                            example = "{\"locale\": \"de-CH\", \"avatarUrl\": null}"))
    @APIResponseSchema(value = Profile.class, responseCode = "200", responseDescription = "The changed profile")
    @APIResponse(responseCode = "404", description = "No such user")
    public Uni<Response> patchProfile(@RestPath String id, @BeanParam Conditions conditions, @NotNull JsonNode patch) {
        requireAccess(id);
        return database.call(Lane.WRITE, () -> service.patch(id, patch, conditions))
                .map(responses::ok);
    }

    @DELETE
    @Path("/{id}")
    @CoherentWrite
    @Operation(summary = "Delete a profile and its contact details")
    @APIResponse(responseCode = "204", description = "Deleted")
    @APIResponse(responseCode = "404", description = "No such user")
    public Uni<Void> deleteProfile(@RestPath String id, @BeanParam Conditions conditions) {
        requireAccess(id);
        return database.run(Lane.WRITE, () -> service.delete(id, conditions));
    }

    @GET
    @Path("/{id}/contact")
    @Operation(summary = "Read a user's contact details")
    @APIResponseSchema(
            value = Contact.class,
            responseCode = "200",
            responseDescription = "The details, null where not set")
    @APIResponse(responseCode = "404", description = "No such user")
    public Uni<Response> getContact(@RestPath String id) {
        requireAccess(id);
        return contacts.apply(id).map(found -> responses.ok(found.orElseThrow(UserService::noSuchUser)));
    }

    @PUT
    @Path("/{id}/contact")
    @Consumes(MediaType.APPLICATION_JSON)
    @CoherentWrite
    @Operation(summary = "Replace a user's contact details")
    @APIResponseSchema(value = Contact.class, responseCode = "200", responseDescription = "The new details")
    @APIResponse(responseCode = "404", description = "No such user")
    public Uni<Response> putContact(
            @RestPath String id, @BeanParam Conditions conditions, @NotNull @Valid Contact contact) {
        requireAccess(id);
        return database.call(Lane.WRITE, () -> service.putContact(id, contact, conditions))
                .map(responses::ok);
    }

    /**
     * Lets users reach their own data, and user administrators anybody's. It comes before any look-up, so that a refusal
     * does not tell whether the user exists.
     */
    private void requireAccess(String id) {
        if (!caller.has(Roles.USER_ADMIN) && !caller.subject().equals(id)) {
            throw ProblemException.of(403, "Another user's data needs the role " + Roles.USER_ADMIN + ".");
        }
        ProfileLoader.ID.require("id", id);
    }
}
