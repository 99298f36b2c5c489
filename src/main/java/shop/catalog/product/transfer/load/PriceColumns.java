package shop.catalog.product.transfer.load;

import static java.util.stream.Collectors.joining;

import java.util.List;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.format.Format;
import shop.catalog.product.transfer.format.Format.Pricing;

/**
 * The part of {@link PlanQuery} that decides prices. A row speaks in one currency: the product's own, or an
 * {@code other}. Its amounts are laid over those {@code held} in that currency, and the result is {@code given}.
 */
record PriceColumns(Format format) {

    private static final List<Field> AMOUNTS = List.of(Field.PRICE, Field.COMPARE_AT_PRICE, Field.SALE_PRICE);
    private static final List<Field> IN_ONE_CURRENCY =
            List.of(Field.PRICE, Field.COMPARE_AT_PRICE, Field.SALE_PRICE, Field.SALE_STARTS_AT, Field.SALE_ENDS_AT);

    // "offset 0" has each value computed once, however often it is used.
    private static final String JOINS = """
            cross join lateral (
                select case when stored.id is not null and %s
                            then nullif(coalesce(file.currency, file.requested_currency), stored.currency) end
                offset 0) other (currency)
            cross join lateral (
                select stored.price, stored.compare_at_price, stored.sale_price, stored.sale_starts_at, stored.sale_ends_at
                where other.currency is null
                union all
                select (entry ->> 'price')::numeric, (entry ->> 'compareAtPrice')::numeric, (entry #>> '{sale,price}')::numeric,
                       (entry #>> '{sale,startsAt}')::timestamptz, (entry #>> '{sale,endsAt}')::timestamptz
                from (select stored.prices -> other.currency) stored (entry)
                where other.currency is not null) held
            cross join lateral (select %s offset 0) given""";

    // A blank price removes the other currency.
    private static final String PRICES = """
            case when other.currency is null then %1$s
                 when coalesce(given.price, file.compare_at_price, file.sale_price) is null then %1$s - other.currency
                 else %1$s || jsonb_build_object(other.currency, price_entry(
                     given.price, given.compare_at_price, given.sale_price, given.sale_starts_at, given.sale_ends_at)) end""";

    String joins() {
        // Only a file that states all of a product's prices can change which currency is its own.
        boolean priced = IN_ONE_CURRENCY.stream().anyMatch(this::has);
        String mayBeOther = priced && has(Field.PRICES) ? "file.currency is null" : Boolean.toString(priced);
        return JOINS.formatted(
                mayBeOther,
                IN_ONE_CURRENCY.stream()
                        .map(field -> given(field) + " as " + field.sqlName())
                        .collect(joining(", ")));
    }

    /** A price, a part of the sale, the currency or the other prices, as the product will have them. */
    String value(Field field) {
        String own = "case when other.currency is null then %s else stored." + field.sqlName() + " end";
        return switch (field) {
            case CURRENCY -> own.formatted("coalesce(file.currency, stored.currency, file.requested_currency)");
            case PRICES ->
                PRICES.formatted(
                        "coalesce(" + (has(field) ? "jsonb_strip_nulls(file.prices)" : "stored.prices") + ", '{}')");
            default -> own.formatted("given." + field.sqlName());
        };
    }

    /** Whether the row changes the product's currency while a stored amount outlives the import. */
    String relabels() {
        return AMOUNTS.stream()
                .map(field -> has(field) ? "false" : "stored." + field.sqlName() + " is not null")
                .collect(joining(" or ", "(other.currency is null and file.currency <> stored.currency and (", "))"));
    }

    private String given(Field field) {
        return switch (format.pricing()) {
            case AS_SOLD -> asSold(field);
            case REGULAR_ONLY -> regularOnly(field);
            case SALE_ONLY, REGULAR_AND_SALE -> withSalePrice(field);
        };
    }

    private String asSold(Field field) {
        return switch (field) {
            // Stored dates go with a sale that the file ends.
            case SALE_STARTS_AT, SALE_ENDS_AT ->
                has(field)
                        ? latest(field)
                        : "case when " + latest(Field.SALE_PRICE) + " is not null then " + latest(field) + " end";
            default -> latest(field);
        };
    }

    private static String regularOnly(Field field) {
        String reduced = "case when held.price < held.compare_at_price then held.price end";
        return switch (field) {
            case PRICE -> "least(file.price, " + reduced + ")";
            case COMPARE_AT_PRICE -> "case when " + reduced + " < file.price then file.price end";
            default -> "held." + field.sqlName();
        };
    }

    // With a date, the sale price makes a sale. Without one it is the price, and the regular one is compared with it.
    private String withSalePrice(Field field) {
        String regular =
                format.pricing() == Pricing.SALE_ONLY ? "greatest(held.price, held.compare_at_price)" : "file.price";
        String dated = "file.sale_price < coalesce(%s, file.sale_price + 1) and coalesce(%s, %s) is not null"
                .formatted(regular, latest(Field.SALE_STARTS_AT), latest(Field.SALE_ENDS_AT));
        return switch (field) {
            case PRICE -> "case when %s then %s else least(%2$s, file.sale_price) end".formatted(dated, regular);
            case COMPARE_AT_PRICE ->
                "case when %s then null when file.sale_price < %s then %2$s end".formatted(dated, regular);
            default -> "case when " + dated + " then " + latest(field) + " end";
        };
    }

    private String latest(Field field) {
        return (has(field) ? "file." : "held.") + field.sqlName();
    }

    private boolean has(Field field) {
        return format.source(field).present();
    }
}
