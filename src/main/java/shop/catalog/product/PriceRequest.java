package shop.catalog.product;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a writer decides about a product's price in one currency. */
@RegisterForReflection
@JsonIgnoreProperties("currentPrice")
public record PriceRequest(
        @NotNull @Schema(examples = "21.90") BigDecimal price,
        @Nullable BigDecimal compareAtPrice,
        @Valid @Nullable Sale sale) {

    /** Spells every amount with the currency's decimals, so that equal prices are equal. */
    PriceRequest normalized(String currency) {
        return new PriceRequest(
                Money.normalize(price, currency),
                compareAtPrice == null ? null : Money.normalize(compareAtPrice, currency),
                sale == null
                        ? null
                        : new Sale(Money.normalize(sale.price(), currency), sale.startsAt(), sale.endsAt()));
    }

    /** Reads the clock only if there is a sale. */
    Price at(Supplier<Instant> clock) {
        return new Price(price, compareAtPrice, sale, sale != null && sale.covers(clock.get()) ? sale.price() : price);
    }
}
