package shop.catalog.product;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * All that a writer decides about a product. Any {@code Validator} can check it, with or without HTTP.
 *
 * <p>A product can be read, edited and sent back: its id, current prices and time are ignored, and its version is
 * compared.
 */
@ValidPrices
@JsonIgnoreProperties({"id", "currentPrice", "updatedAt"})
public record ProductRequest(
        @NotBlank @Size(max = MAX_CODE) @Schema(examples = "TEE-NAVY-M")
        String sku,

        @NotBlank @Size(max = MAX_NAME) @Schema(examples = "Linen T-shirt")
        String name,

        @NotNull @Schema(examples = "24.90") BigDecimal price,
        @NotNull @Schema(examples = "EUR") String currency,
        @Schema(examples = "29.90") @Nullable BigDecimal compareAtPrice,

        @Valid @Schema(description = "A PUT that leaves it out keeps it") @Nullable
        Sale sale,

        @Size(max = MAX_CURRENCIES)
        @Schema(
                description = "The prices in other currencies. A PUT that leaves it out keeps them",
                examples = "{\"GBP\": {\"price\": 21.90}}")
        Map<String, @NotNull @Valid PriceRequest> prices,

        @Size(max = MAX_DESCRIPTION) @Schema(examples = "Light and loosely cut.") @Nullable
        String description,

        @Size(max = MAX_CODE)
        @Schema(description = "A code of the categories dictionary", examples = "clothing")
        @Nullable
        String category,

        @Size(max = MAX_CODE) @Schema(examples = "Harbour") @Nullable
        String brand,

        @Size(max = MAX_CODE)
        @Pattern(regexp = "\\P{Cc}*", message = "must have no control character")
        @Schema(description = "Shared by the variants of one article", examples = "linen-tee")
        @Nullable
        String group,

        @Size(max = MAX_ATTRIBUTES) @Schema(examples = "{\"size\": \"M\"}")
        Map<@NotBlank @Size(max = MAX_CODE) String, @NotNull @Size(max = MAX_VALUE) String> attributes,

        @Size(max = MAX_LIST) @Schema(examples = "[\"summer\"]")
        List<@NotBlank @Size(max = MAX_CODE) String> tags,

        @Size(max = MAX_LIST) @Schema(examples = "[\"https://shop.example/tee.jpg\"]")
        List<
                        @NotBlank @Size(max = MAX_VALUE)
                        @Pattern(regexp = "(?i)https?://.+|[^:]*", message = "must be an http or https URL, or a path")
                        String>
                images,

        @Schema(defaultValue = "true") Boolean published,

        @Schema(description = "The version that was read; a change to any other gets 409") @Nullable
        Long version) {

    public static final int MAX_CODE = 255;
    static final int MAX_NAME = 500;
    public static final int MAX_DESCRIPTION = 65_535;
    public static final int MAX_ATTRIBUTES = 100;
    static final int MAX_CURRENCIES = 50;
    public static final int MAX_LIST = 250;
    public static final int MAX_VALUE = 2048;

    /** Fills in what was left out. Empty optional text means none, as it does in a CSV file. */
    public ProductRequest {
        description = Strings.emptyToNull(description);
        category = Strings.emptyToNull(category);
        brand = Strings.emptyToNull(brand);
        group = Strings.emptyToNull(group);
        prices = Objects.requireNonNullElse(prices, Map.of());
        attributes = Objects.requireNonNullElse(attributes, Map.of());
        tags = Objects.requireNonNullElse(tags, List.of());
        images = Objects.requireNonNullElse(images, List.of());
        published = Objects.requireNonNullElse(published, true);
    }

    /** The price in the product's own currency. */
    PriceRequest ownPrice() {
        return new PriceRequest(price, compareAtPrice, sale);
    }

    ProductRequest withSaleAndPrices(@Nullable Sale newSale, Map<String, PriceRequest> newPrices) {
        return with(sku, new PriceRequest(price, compareAtPrice, newSale), newPrices, version);
    }

    /**
     * Spells it as it is stored. The SKU loses its outer spaces, as in a CSV file, so that an import finds the product.
     * One that is stored with spaces stays as it is, since no other edit should rename a product.
     */
    ProductRequest stored(@Nullable String storedSku, long newVersion) {
        Map<String, PriceRequest> others = new HashMap<>();
        prices.forEach((code, other) -> others.put(code, other.normalized(code)));
        return with(sku.equals(storedSku) ? sku : trimmedSku(sku), ownPrice().normalized(currency), others, newVersion);
    }

    public static String trimmedSku(String sku) {
        String trimmed = CharMatcher.whitespace().trimFrom(sku);
        return trimmed.isEmpty() ? sku : trimmed;
    }

    private ProductRequest with(
            String newSku, PriceRequest own, Map<String, PriceRequest> others, @Nullable Long newVersion) {
        return new ProductRequest(
                newSku,
                name,
                own.price(),
                currency,
                own.compareAtPrice(),
                own.sale(),
                others,
                description,
                category,
                brand,
                group,
                attributes,
                tags,
                images,
                published,
                newVersion);
    }
}
