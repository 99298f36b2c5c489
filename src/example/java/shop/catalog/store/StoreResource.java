package shop.catalog.store;

import cacheguard.cache.Caches;
import cacheguard.cache.CoherentWrite;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.cached.CachedResponses;
import cacheguard.http.cached.CachedRoute;
import cacheguard.http.cached.DocumentResponses;
import cacheguard.http.cached.KeyFormat;
import cacheguard.http.cached.PublicCachedResource;
import io.smallrye.mutiny.Uni;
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
import org.jboss.resteasy.reactive.RestPath;
import shop.catalog.Roles;

/** Stores and their opening hours, which anybody may read. */
@Path("/stores")
@Produces(MediaType.APPLICATION_JSON)
public class StoreResource implements PublicCachedResource {

    private static final KeyFormat ID =
            KeyFormat.matching("[a-z0-9-]{1,64}", "must be 1 to 64 lower-case letters, digits or hyphens");

    private final CachedRoute route;
    private final CachedResponses cached;
    private final DocumentResponses responses;
    private final StoreService service;
    private final DatabaseGuard origin;

    StoreResource(
            Caches caches,
            CachedResponses cached,
            DocumentResponses responses,
            StoreService service,
            DatabaseGuard origin) {
        this.route = new CachedRoute("/stores", "store", ID, caches.get(StoreLoader.DOMAIN));
        this.cached = cached;
        this.responses = responses;
        this.service = service;
        this.origin = origin;
    }

    @Override
    public CachedRoute route() {
        return route;
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read a store")
    public Uni<Response> get(@RestPath String id) {
        return cached.one(route, id);
    }

    @PUT
    @Path("/{id}")
    @Consumes(MediaType.APPLICATION_JSON)
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @Operation(summary = "Create or replace a store")
    public Uni<Response> put(@RestPath String id, @NotNull @Valid Store store) {
        ID.require("id", id);
        return origin.call(Lane.WRITE, () -> service.put(id, store))
                .map(saved -> saved.created()
                        ? responses.created("/stores/" + id, saved.store())
                        : responses.ok(saved.store()));
    }

    @DELETE
    @Path("/{id}")
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @Operation(summary = "Delete a store")
    public Uni<Void> delete(@RestPath String id) {
        ID.require("id", id);
        return origin.run(Lane.WRITE, () -> service.delete(id));
    }
}
