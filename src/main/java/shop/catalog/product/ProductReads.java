package shop.catalog.product;

import cacheguard.cache.Caches;
import cacheguard.http.cached.CachedResponses;
import cacheguard.http.cached.CachedRoute;
import cacheguard.http.cached.DraftReads;
import cacheguard.http.cached.KeyFormat;
import cacheguard.http.cached.PublicCachedResource;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import shop.catalog.Roles;

/** Answers reads by id: from the cache for the public, and from the database for a writer who asks for drafts. */
@Singleton
public class ProductReads implements PublicCachedResource {

    private final CachedRoute route;
    private final CachedResponses cached;
    private final DraftReads uncached;
    private final ProductService service;

    ProductReads(Caches caches, CachedResponses cached, DraftReads uncached, ProductService service) {
        this.route = new CachedRoute(ProductResource.PATH, "product", KeyFormat.ID, caches.get(ProductLoader.DOMAIN));
        this.cached = cached;
        this.uncached = uncached;
        this.service = service;
    }

    @Override
    public CachedRoute route() {
        return route;
    }

    Uni<Response> one(String id, boolean drafts) {
        if (!drafts) {
            return cached.one(route, id);
        }
        long number = parseId(id);
        return uncached.one(Roles.CATALOG_WRITER, () -> service.get(number));
    }

    public Uni<Response> many(String commaSeparatedIds, boolean drafts) {
        return drafts
                ? uncached.many(
                        Roles.CATALOG_WRITER, commaSeparatedIds, ids -> ProductBatch.of(ids, service.getAll(ids)))
                : cached.many(route, commaSeparatedIds);
    }

    static long parseId(String id) {
        return Long.parseLong(KeyFormat.ID.require("id", id));
    }
}
