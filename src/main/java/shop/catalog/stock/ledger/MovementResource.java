package shop.catalog.stock.ledger;

import cacheguard.cache.KeyFormat;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.paging.Page;
import cacheguard.http.paging.PageQuery;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import shop.catalog.Roles;

/** The ledger of one product. */
@Path("/stock/{productId}/movements")
@Tag(name = "Stock")
@Produces(MediaType.APPLICATION_JSON)
class MovementResource {

    private final DatabaseGuard database;
    private final MovementService service;

    MovementResource(DatabaseGuard database, MovementService service) {
        this.database = database;
        this.service = service;
    }

    @GET
    @RolesAllowed(Roles.STOCK_WRITER)
    @Operation(
            operationId = "listStockMovements",
            summary = "List a product's stock movements",
            description = "Their deltas add up to onHand.")
    @APIResponse(responseCode = "200", description = "A page of movements, newest first")
    @APIResponse(responseCode = "404", description = "No such product, and no movements of a deleted one")
    public Uni<Page<Movement>> list(@RestPath String productId, @BeanParam PageQuery page) {
        long id = KeyFormat.ID.require("productId", productId);
        String cursor = page.cursor();
        int limit = page.limit();
        return database.call(Lane.SEARCH, () -> service.page(id, cursor, limit));
    }
}
