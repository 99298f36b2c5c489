package shop.catalog.product;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.math.BigDecimal;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A product's price in one currency, as the API shows it. */
@RegisterForReflection
public record Price(
        @Schema(examples = "21.90") BigDecimal price,
        @Nullable BigDecimal compareAtPrice,
        @Nullable Sale sale,

        @Schema(description = CURRENT, examples = "21.90") BigDecimal currentPrice) {

    static final String CURRENT =
            "What a shopper pays now: the sale's price while it runs, and otherwise the regular one";

    PriceRequest toRequest() {
        return new PriceRequest(price, compareAtPrice, sale);
    }
}
