package shop.catalog.stock.reservation;

import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.paging.Page;
import cacheguard.http.paging.PageQuery;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.constraints.Positive;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import shop.catalog.Roles;

/** Finds out who holds a product, and what became of a cart. */
@Path("/reservations")
@Tag(name = "Reservations")
@Produces(MediaType.APPLICATION_JSON)
class ReservationListResource {

    private final DatabaseGuard database;
    private final ReservationRecordService service;

    ReservationListResource(DatabaseGuard database, ReservationRecordService service) {
        this.database = database;
        this.service = service;
    }

    @GET
    @RolesAllowed({Roles.CHECKOUT, Roles.STOCK_WRITER})
    @Operation(operationId = "listReservations", summary = "List reservations")
    @APIResponse(responseCode = "200", description = "A page of those that match every filter, newest first")
    public Uni<Page<Reservation>> list(
            @RestQuery("productId") @Positive @Parameter(description = "Has a line of this product") @Nullable
                    Long productId,
            @RestQuery("reference") @Parameter(description = "Has exactly this reference") @Nullable String reference,
            @RestQuery("status") @Parameter(schema = @Schema(implementation = ReservationStatus.class)) @Nullable
                    String status,
            @BeanParam PageQuery page) {
        ReservationFilter filter =
                new ReservationFilter(productId, reference, status == null ? null : ReservationStatus.ofLabel(status));
        String cursor = page.cursor();
        int limit = page.limit();
        return database.call(Lane.SEARCH, () -> service.page(filter, cursor, limit));
    }
}
