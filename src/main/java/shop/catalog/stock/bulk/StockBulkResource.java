package shop.catalog.stock.bulk;

import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.auth.Caller;
import cacheguard.http.input.MaxBody;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jspecify.annotations.Nullable;
import shop.catalog.Roles;
import shop.catalog.bulk.BulkAnswer;
import shop.catalog.bulk.BulkWrites;
import shop.catalog.stock.idempotency.IdempotencyKeys;
import shop.catalog.stock.write.StockWrites;

/** The stock of many products at once, named by their SKUs. */
@Path("/stock/bulk")
@Tag(name = "Stock")
class StockBulkResource {

    private final BulkWrites writes;
    private final StockBulkService service;
    private final StockWrites queue;
    private final DatabaseGuard database;
    private final Caller caller;

    StockBulkResource(
            BulkWrites writes, StockBulkService service, StockWrites queue, DatabaseGuard database, Caller caller) {
        this.writes = writes;
        this.service = service;
        this.queue = queue;
        this.database = database;
        this.caller = caller;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_JSON)
    @RolesAllowed(Roles.STOCK_WRITER)
    @MaxBody(bytes = BulkWrites.MAX_BYTES)
    @Operation(operationId = "writeStock", summary = "Set or move the stock of up to 10,000 products by SKU")
    @RequestBody(required = true, content = @Content(schema = @Schema(implementation = StockBulkRequest.class)))
    @APIResponseSchema(value = BulkAnswer.class, responseCode = "200", responseDescription = "What became of each item")
    public Uni<byte[]> write(
            @RestHeader(IdempotencyKeys.HEADER) @Parameter(description = IdempotencyKeys.DESCRIPTION) @Nullable
                    String key,
            byte[] body) {
        String actor = caller.actor();
        return writes.run(
                "stock",
                key,
                body,
                step -> database.call(Lane.WRITE, () -> service.prepare(step, actor))
                        .chain(queue::submit));
    }
}
