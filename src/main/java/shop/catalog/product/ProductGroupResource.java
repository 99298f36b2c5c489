package shop.catalog.product;

import cacheguard.cache.Answer;
import cacheguard.cache.GuardedCache;
import cacheguard.http.cached.FrontFiltered;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

/** All that a product page needs, in one cached read. */
@Path("/product-groups")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Products")
class ProductGroupResource {

    private final GuardedCache<String, ProductGroup> cache;

    ProductGroupResource(GuardedCache<String, ProductGroup> cache) {
        this.cache = cache;
    }

    @GET
    @Path("/{group}")
    @PermitAll
    @FrontFiltered(ProductGroupLoader.class)
    @Operation(
            operationId = "getProductGroup",
            summary = "Read the published variants of an article, through the cache")
    @APIResponse(responseCode = "200", description = "The variants")
    @APIResponse(responseCode = "304", description = "If-None-Match names the current version")
    @APIResponse(responseCode = "404", description = "No published product has this group")
    public Uni<Answer<ProductGroup>> get(@RestPath String group) {
        return cache.answer(group);
    }
}
