package shop.catalog.product.bulk;

import cacheguard.cache.CoherentWrite;
import cacheguard.database.DatabaseFailures;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.input.MaxBody;
import cacheguard.http.problem.ProblemException;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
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
import shop.catalog.bulk.Decided;
import shop.catalog.bulk.Step;
import shop.catalog.product.ProductResource;
import shop.catalog.stock.idempotency.IdempotencyKeys;

/** Many products at once, named by their SKUs. */
@Path(ProductResource.PATH + "/bulk")
@Tag(name = "Products")
class ProductBulkResource {

    private static final Duration REST = Duration.ofMillis(20);

    /** Outlasts a step of the first try, for which a retry with the same key waits. */
    private static final Duration MAX_LATENESS = Duration.ofSeconds(8);

    private final BulkWrites writes;
    private final ProductBulkService service;
    private final DatabaseGuard database;

    ProductBulkResource(BulkWrites writes, ProductBulkService service, DatabaseGuard database) {
        this.writes = writes;
        this.service = service;
        this.database = database;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_JSON)
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @MaxBody(bytes = BulkWrites.MAX_BYTES)
    @Operation(operationId = "writeProducts", summary = "Change or create up to 10,000 products by SKU")
    @RequestBody(required = true, content = @Content(schema = @Schema(implementation = ProductBulkRequest.class)))
    @APIResponseSchema(value = BulkAnswer.class, responseCode = "200", responseDescription = "What became of each item")
    public Uni<byte[]> write(
            @RestHeader(IdempotencyKeys.HEADER) @Parameter(description = IdempotencyKeys.DESCRIPTION) @Nullable
                    String key,
            byte[] body) {
        return writes.run("products", key, body, this::commit);
    }

    /** A step that meets a lock is rolled back, so it waits for its next try with no lock or connection. */
    private Uni<Decided> commit(Step step) {
        return database.call(Lane.WRITE, () -> service.commit(step))
                .onFailure(failure -> metALock(failure) && step.lateness().compareTo(MAX_LATENESS) < 0)
                .retry()
                .withBackOff(REST, REST.multipliedBy(2))
                .indefinitely();
    }

    private static boolean metALock(Throwable failure) {
        return failure instanceof ProblemException problem
                ? problem.status() == Step.LOCKED
                : DatabaseFailures.isLockWait(failure);
    }
}
