package shop.catalog.store;

import cacheguard.cache.Answer;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.KeyFormat;
import cacheguard.http.cached.DocumentResponses;
import cacheguard.http.cached.FrontFiltered;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestPath;

/** Stores and their opening hours, which anybody may read. */
@Path("/stores")
@Produces(MediaType.APPLICATION_JSON)
public class StoreResource {

    static final KeyFormat<String> ID = KeyFormat.slug(64);

    private static final String EDITOR = "store-editor";

    private final GuardedCache<String, Store> cache;
    private final StoreService service;
    private final DocumentResponses responses;

    StoreResource(GuardedCache<String, Store> cache, StoreService service, DocumentResponses responses) {
        this.cache = cache;
        this.service = service;
        this.responses = responses;
    }

    @GET
    @Path("/{id}")
    @PermitAll
    @FrontFiltered(StoreLoader.class)
    @Operation(summary = "Read a store")
    public Uni<Answer<Store>> get(@RestPath String id) {
        return cache.answer(id);
    }

    @PUT
    @Path("/{id}")
    @Consumes(MediaType.APPLICATION_JSON)
    @RolesAllowed(EDITOR)
    @Operation(summary = "Create or replace a store")
    @APIResponseSchema(value = Store.class, responseCode = "200", responseDescription = "Replaced")
    @APIResponse(
            responseCode = "201",
            description = "Created",
            content = @Content(schema = @Schema(implementation = Store.class)))
    public Response put(@RestPath String id, @NotNull @Valid StoreRequest request) {
        StoreService.Saved saved = service.put(ID.require("id", id), request);
        return saved.created() ? responses.created("/stores/" + id, saved.store()) : responses.ok(saved.store());
    }

    @DELETE
    @Path("/{id}")
    @RolesAllowed(EDITOR)
    @Operation(summary = "Delete a store")
    public void delete(@RestPath String id) {
        service.delete(ID.require("id", id));
    }
}
