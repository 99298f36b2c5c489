package shop.catalog.product.bulk;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import shop.catalog.bulk.BulkWrites;

/** Describes the body for OpenAPI. The service reads each item by itself, as the single calls read theirs. */
record ProductBulkRequest(
        @NotNull @Size(max = BulkWrites.MAX_ITEMS) List<Item> items) {

    @Schema(
            name = "ProductBulkItem",
            description = "A merge patch of the product with this SKU, or a whole new product")
    @JsonIgnoreProperties({"id", "currentPrice", "updatedAt"})
    record Item(
            @NotNull @Schema(examples = "TEE-NAVY-M") String sku,
            @Schema(examples = "Linen T-shirt") @Nullable String name,
            @Schema(examples = "24.90") @Nullable BigDecimal price,
            @Schema(examples = "EUR") @Nullable String currency,
            @Nullable BigDecimal compareAtPrice,
            @Nullable SalePart sale,
            @Nullable Map<String, @Nullable PricePart> prices,
            @Nullable String description,
            @Nullable String category,
            @Nullable String brand,
            @Nullable String group,
            @Nullable Map<String, @Nullable String> attributes,
            @Nullable List<String> tags,
            @Nullable List<String> images,
            @Nullable Boolean published,
            @Nullable Long version) {}

    @Schema(name = "ProductBulkSale", description = "A merge patch of a sale")
    record SalePart(
            @Nullable BigDecimal price,
            @Nullable Instant startsAt,
            @Nullable Instant endsAt) {}

    @Schema(name = "ProductBulkPrice", description = "A merge patch of the price in one currency")
    @JsonIgnoreProperties("currentPrice")
    record PricePart(
            @Nullable BigDecimal price,
            @Nullable BigDecimal compareAtPrice,
            @Nullable SalePart sale) {}
}
