package shop.catalog.stock.ledger;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One change of a product's stock on hand. */
@RegisterForReflection
record Movement(
        @Schema(examples = "7310") long id,
        @Schema(examples = "42") long productId,
        @Schema(examples = "default") String location,
        @Schema(examples = "-2") long delta,

        @Schema(description = "On hand at its location after this movement", examples = "118")
        long onHand,

        @Schema(examples = "sale") String reason,

        @Schema(description = "The subject of the caller's token; none for plain SQL", examples = "warehouse") @Nullable
        String actor,

        @Schema(description = "The reservation that this sale or return belongs to") @Nullable
        UUID reservationId,

        Instant createdAt) {}
