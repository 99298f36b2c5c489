package shop.catalog.stock.reservation;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Stock set aside for one checkout, as the API shows it. */
@RegisterForReflection
record Reservation(
        UUID id,
        ReservationStatus status,
        @Schema(examples = "cart-8841") @Nullable String reference,
        Instant createdAt,
        Instant expiresAt,
        List<ReservationLine> lines) {}
