package shop.catalog.product;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One sellable item, as the API shows it. Its maps are sorted, so that equal products have equal ETags. */
@RegisterForReflection
public record Product(
        @Schema(examples = "42") long id,
        @Schema(examples = "TEE-NAVY-M") String sku,
        @Schema(examples = "Linen T-shirt") String name,
        @Schema(examples = "24.90") BigDecimal price,
        @Schema(examples = "EUR") String currency,
        @Nullable BigDecimal compareAtPrice,

        @Schema(description = Price.CURRENT, examples = "24.90")
        BigDecimal currentPrice,

        @Nullable Sale sale,

        @Schema(description = "The prices in other currencies, by currency")
        SortedMap<String, Price> prices,

        @Nullable String description,
        @Nullable String category,
        @Nullable String brand,
        @Nullable String group,
        SortedMap<String, String> attributes,
        List<String> tags,
        List<String> images,
        boolean published,

        @Schema(description = "Grows with every write that changes it")
        long version,

        Instant updatedAt) {

    /** Returns the request that would leave this product as it is. */
    public ProductRequest toRequest() {
        Map<String, PriceRequest> others = new HashMap<>();
        prices.forEach((code, other) -> others.put(code, other.toRequest()));
        return new ProductRequest(
                sku,
                name,
                price,
                currency,
                compareAtPrice,
                sale,
                others,
                description,
                category,
                brand,
                group,
                attributes,
                tags,
                images,
                published,
                version);
    }
}
