package shop.catalog.product.transfer.load;

/**
 * What a row's {@code on_hand} and {@code locations} mean for stored stock, as SQL. {@code locations} is a JSON object
 * of counts, in which null keeps a count and a missing location is zero. Without it, {@code on_hand} is a plain count,
 * which can only be set while all units are at the default location.
 */
final class StockColumns {

    // The first test is made once, so a shop with one location looks nothing up.
    private static final String ELSEWHERE = """
            case when exists (select from stock_location)
                 then (select coalesce(sum(other.on_hand), 0) from stock_location other where other.product_id = %s)
                 else 0 end""";

    private static final String DIFFERS = """
            (%1$s.tracked <> coalesce(stock.tracked, true)
             or case when %1$s.locations is null then %1$s.on_hand <> coalesce(stock.on_hand, 0) + %3$s
                     else %4$s or exists (
                         select from jsonb_each_text(%1$s.locations) named
                         where named.value::bigint <> coalesce((
                             select level.on_hand from stock_level level
                             where (level.product_id, level.location) = (%2$s, named.key)), 0)) end)""";

    private static final String EMPTIES = """
            exists (select from stock_level level
                    where level.product_id = %2$s and level.on_hand > 0 and %1$s.locations -> level.location is null)""";

    private static final String PLANNED = """
            case when plan.locations is null
                     then coalesce(case when %1$s = 'default' then plan.on_hand - %3$s end, %2$s)
                 when plan.locations -> %1$s is null then 0
                 else coalesce((plan.locations ->> %1$s)::bigint, %2$s) end""";

    private StockColumns() {}

    /** The product's units at other locations than the default one. */
    static String elsewhere(String productId) {
        return ELSEWHERE.formatted(productId);
    }

    /** Whether the row would change the product's stock. The query must have joined {@code stock}. */
    static String differs(String row, String productId) {
        return DIFFERS.formatted(row, productId, elsewhere(productId), empties(row, productId));
    }

    /** Whether a row that has locations leaves out one with units. */
    static String empties(String row, String productId) {
        return EMPTIES.formatted(row, productId);
    }

    /** The count that {@code plan} gives a location which has so many now. */
    static String planned(String location, String onHand) {
        return PLANNED.formatted(location, onHand, elsewhere("plan.id"));
    }
}
