package shop.bench.quarkus;

import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ClientErrorException;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response.Status;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.ResponseStatus;
import shop.bench.model.ProductView;

/** Reserves the usual way: one transaction for each request, with a pessimistic lock on the stock. */
@Path("/api/v1/reservations")
public class HoldResource {

    private static final long HOLD_SECONDS = 900;

    private final Rows rows;

    HoldResource(Rows rows) {
        this.rows = rows;
    }

    public record Wanted(long productId, long quantity) {}

    public record Request(List<Wanted> lines) {}

    public record Hold(UUID id, String status, Instant expiresAt, List<HoldRow.Line> lines) {}

    @POST
    @Transactional
    @ResponseStatus(201)
    public Hold reserve(Request request) {
        HoldRow hold = new HoldRow();
        hold.expiresAt = Instant.now().plusSeconds(HOLD_SECONDS);
        hold.lines = request.lines().stream()
                .sorted(Comparator.comparingLong(Wanted::productId))
                .map(this::take)
                .toList();
        hold.persist();
        return new Hold(hold.id, "held", hold.expiresAt, hold.lines);
    }

    /** The tables' triggers sell the lines. */
    @POST
    @Path("/{id}/confirm")
    @Transactional
    public Hold confirm(UUID id) {
        HoldRow hold = HoldRow.<HoldRow>findByIdOptional(id, LockModeType.PESSIMISTIC_WRITE)
                .orElseThrow(NotFoundException::new);
        if (!hold.status.equals("HELD") || hold.expiresAt.isBefore(Instant.now())) {
            throw new ClientErrorException(Status.CONFLICT);
        }
        hold.status = "CONFIRMED";
        return new Hold(hold.id, "confirmed", hold.expiresAt, List.copyOf(hold.lines));
    }

    private HoldRow.Line take(Wanted wanted) {
        // The price comes first, so that the lock is held no longer than it must be.
        ProductView product = rows.product(wanted.productId()).orElseThrow(NotFoundException::new);
        StockRow stock = StockRow.findById(product.id(), LockModeType.PESSIMISTIC_WRITE);
        if (stock == null || (stock.tracked && stock.onHand - stock.reserved < wanted.quantity())) {
            throw new ClientErrorException(Status.CONFLICT);
        }
        return new HoldRow.Line(product.id(), wanted.quantity(), product.price(), product.currency());
    }
}
