package shop.bench.quarkus;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.math.BigDecimal;
import org.jboss.resteasy.reactive.RestQuery;
import shop.bench.model.ProductView;

/** The peers' reads, with a cache and without, and the write that outdates them. */
@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
public class ReadResource {

    private final CachedRows cached;
    private final Rows rows;

    ReadResource(CachedRows cached, Rows rows) {
        this.cached = cached;
        this.rows = rows;
    }

    @GET
    @Path("/products/{id}")
    public Uni<ProductView> product(long id) {
        return cached.product(id).onItem().ifNull().failWith(NotFoundException::new);
    }

    @GET
    @Path("/products")
    public Uni<Pages.Page> page(
            @RestQuery String category, @RestQuery String q, @RestQuery String sort, @RestQuery int limit) {
        return cached.page(new Pages.Wanted(category, q, sort == null ? "newest" : sort, limit));
    }

    public record PriceChange(BigDecimal price) {}

    @PATCH
    @Path("/products/{id}")
    public void changePrice(long id, PriceChange change) {
        cached.changePrice(id, change.price());
    }

    @GET
    @Path("/stock/{id}")
    public Uni<StockView> stock(long id) {
        return cached.stock(id).onItem().ifNull().failWith(NotFoundException::new);
    }

    @GET
    @Path("/uncached/{id}")
    public ProductView uncached(long id) {
        return rows.product(id).orElseThrow(NotFoundException::new);
    }
}
