package shop.catalog.product;

import cacheguard.cache.Caches;
import cacheguard.http.cached.CachedResponses;
import cacheguard.http.cached.CachedRoute;
import cacheguard.http.cached.KeyFormat;
import cacheguard.http.cached.PublicCachedResource;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

/** All that a product page needs, in one cached read. */
@Path(ProductGroupResource.PATH)
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Products")
public class ProductGroupResource implements PublicCachedResource {

    static final String PATH = "/product-groups";

    private final CachedRoute route;
    private final CachedResponses cached;

    ProductGroupResource(Caches caches, CachedResponses cached) {
        this.route = new CachedRoute(
                PATH, "product group", KeyFormat.text(ProductRequest.MAX_CODE), caches.get(ProductGroupLoader.DOMAIN));
        this.cached = cached;
    }

    @Override
    public CachedRoute route() {
        return route;
    }

    @GET
    @Path("/{group}")
    @Operation(
            operationId = "getProductGroup",
            summary = "Read the published variants of an article, through the cache")
    @APIResponseSchema(value = ProductGroup.class, responseCode = "200", responseDescription = "The variants")
    @APIResponse(responseCode = "304", description = "If-None-Match names the current version")
    @APIResponse(responseCode = "404", description = "No published product has this group")
    public Uni<Response> get(@RestPath String group) {
        return cached.one(route, group);
    }
}
