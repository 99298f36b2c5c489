package shop.catalog.product.transfer.format;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.PriceRequest;
import shop.catalog.product.transfer.csv.Column;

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

    /** The amounts in the row's currency, and then those in others. */
    public record Prices(
            @Nullable BigDecimal price,
            @Nullable BigDecimal compareAtPrice,
            @Nullable String currency,
            Sale sale,
            @Nullable Map<String, PriceRequest> others) {

        static final Prices NONE = new Prices(null, null, null, Sale.NONE, null);
    }

    /** A file may give any part of a sale alone. */
    public record Sale(
            @Nullable BigDecimal price,
            @Nullable Instant startsAt,
            @Nullable Instant endsAt) {

        static final Sale NONE = new Sale(null, null, null);
    }

    /**
     * What is on hand in all, and whether that limits sales.
     *
     * @param shared whether the parent's quantity counts instead, if it has one
     */
    public record Stock(
            @Nullable Long onHand,
            @Nullable Boolean tracked,
            boolean shared,
            @Nullable Places places) {

        static final Stock UNKNOWN = of(null, null);

        static Stock of(@Nullable Long quantity, @Nullable Boolean tracked) {
            return new Stock(atLeastZero(quantity), tracked, false, null);
        }

        static Stock shared(@Nullable Boolean trackedOtherwise) {
            return new Stock(null, trackedOtherwise, true, null);
        }

        static Stock at(List<Count> counts, Unknown unknown, @Nullable Boolean tracked) {
            Long total = counts.stream()
                    .map(Count::onHand)
                    .filter(Objects::nonNull)
                    .reduce(Long::sum)
                    .orElse(null);
            return new Stock(total, tracked, false, new Places(counts, unknown));
        }
    }

    /** Where the stock is. */
    public record Places(List<Count> counts, Unknown unknown) {}

    /** The units at one location, and the column that names it. */
    public record Count(String location, @Nullable Long onHand, Column column) {

        public Count {
            onHand = atLeastZero(onHand);
        }
    }

    /** What becomes of a location's name that the dictionary lacks. */
    public enum Unknown {
        REFUSED,
        NEW_CODE,
        NEW_LABEL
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
    public record Options(List<String> names, List<String> values) {

        /** The length of both lists. */
        public static final int COUNT = 3;
    }

    public record Picture(String url, @Nullable Long position) {}

    /** Shops count below zero when they take back orders; none is on hand then. */
    private static @Nullable Long atLeastZero(@Nullable Long quantity) {
        return quantity == null ? null : Math.max(quantity, 0);
    }
}
