package shop.catalog.product.transfer.format;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one row says, in the catalog's terms. Null means that the row is silent. A row with a {@code skipReason} sells
 * nothing, though variants may inherit from it. The {@code derivedSku} serves where the SKU is blank or is not the
 * row's alone. The {@code formerSku} is what an import called the product if the shop had not yet given it a SKU.
 */
public record Entry(
        @Nullable String sku,
        @Nullable String derivedSku,
        @Nullable String formerSku,
        @Nullable String skipReason,
        Details details,
        Prices prices,
        Stock stock,
        Family family,
        Set<Warning> warnings) {

    /** What a variant inherits where it is silent. The category is a code, or a path of labels. */
    public record Details(
            @Nullable String name,
            @Nullable String description,
            @Nullable String category,
            @Nullable String brand,
            @Nullable String group,
            @Nullable Map<String, String> attributes,
            @Nullable List<String> tags,
            @Nullable List<String> images,
            @Nullable Boolean published) {}

    public record Prices(
            @Nullable BigDecimal price,
            @Nullable BigDecimal compareAtPrice,
            @Nullable String currency) {

        /** Shops leave a compare-at price of zero, or the price itself, on what is not on sale. */
        static Prices ofShop(@Nullable BigDecimal price, @Nullable BigDecimal compareAt, @Nullable String currency) {
            boolean noSale = price != null && compareAt != null && compareAt.compareTo(price) <= 0;
            return new Prices(price, noSale ? null : compareAt, currency);
        }
    }

    /**
     * What is on hand, and whether that limits sales.
     *
     * @param shared whether the parent's quantity counts instead, if it has one
     * @param location where this quantity is, if other rows may add to it
     */
    public record Stock(
            @Nullable Long onHand,
            @Nullable Boolean tracked,
            boolean shared,
            @Nullable String location) {

        static final Stock UNKNOWN = of(null, null);

        /** Shops count below zero when they take back orders; none is on hand then. */
        static Stock of(@Nullable Long quantity, @Nullable Boolean tracked) {
            return new Stock(quantity == null ? null : Math.max(quantity, 0), tracked, false, null);
        }

        static Stock shared(@Nullable Boolean trackedOtherwise) {
            return new Stock(null, trackedOtherwise, true, null);
        }
    }

    /**
     * How rows belong together, wherever they stand in the file.
     *
     * @param keys what variants may call this row
     * @param parent a key of the row to inherit from
     * @param options the variant's options, whose names may stand in the parent only
     * @param picture an image for all variants of the same parent
     * @param needsVariants whether the row is sold only as its variants
     */
    public record Family(
            List<String> keys,
            @Nullable String parent,
            @Nullable Options options,
            @Nullable Picture picture,
            boolean needsVariants) {

        static final Family NONE = new Family(List.of(), null, null, null, false);
    }

    /** Names and values by position; empty text where there is none. */
    public record Options(List<String> names, List<String> values) {}

    public record Picture(String url, @Nullable Long position) {}
}
