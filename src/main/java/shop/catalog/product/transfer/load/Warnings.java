package shop.catalog.product.transfer.load;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import shop.catalog.product.transfer.format.Warning;
import shop.catalog.product.transfer.sql.Transaction;

/** Groups the warnings of the staged rows, and those that only the plan and the stored stock can show. */
final class Warnings {

    private static final String QUERY = """
            with kept as (
                select line
                from staged
                join product on product.sku = staged.sku collate "default"
                left join stock on product_id = id
                where %s and sells and (staged.on_hand is not null or staged.tracked is not null)
                    and %s
            ), warned (line, kind) as (
                select line, 'STOCK_KEPT' from kept
                union all
                -- What a row says of stock is not true of a product whose stock was kept.
                select line, kind from staged left join kept using (line), unnest(warnings) kind
                where warnings is not null
                    and (kept.line is null or kind not in ('EXTERNAL', 'SHARED_STOCK', 'BACK_ORDERS', 'NOT_TRACKED'))
                union all
                select line, 'SOLD_OUT' from plan
                where id is null and published and coalesce(on_hand, 0) = 0 and tracked is not false
                union all
                select line, unnest(array[case when free and changed and published then 'FREE' end,
                                          case when id is null and orphan then 'NO_PARENT' end,
                                          case when changed and other_currency is not null then 'OTHER_CURRENCY' end])
                from plan where free or orphan or other_currency is not null
                union all
                select line, unnest(array[case when jsonb_exists_any(locations, ?::text[]) then 'NEW_LOCATION' end,
                                          case when restocked and %s then 'LOCATION_EMPTIED' end])
                from plan where locations is not null and (id is null or restocked)
                union all
                select parent.line, 'NO_VARIATIONS'
                from parent left join staged variant on variant.parent = key and variant.sells
                where parent.needs_variants
                group by parent.line having count(variant.line) = 0
            )
            select kind, count(*), (array_agg(line order by line))[:%d] as lines
            from warned where kind is not null group by kind""";

    private Warnings() {}

    static List<ImportReport.RowWarning> collect(Transaction transaction, boolean keepsStock, LocationCodes locations)
            throws SQLException, IOException {
        List<ImportReport.RowWarning> warnings = new ArrayList<>();
        String query = QUERY.formatted(
                keepsStock,
                StockColumns.differs("staged", "product.id"),
                StockColumns.empties("plan", "plan.id"),
                ImportReport.MAX_WARNED_ROWS);
        Transaction.RowHandler add = row -> {
            Warning kind = Warning.valueOf(row.getString("kind"));
            List<Long> lines = List.of((Long[]) row.getArray("lines").getArray());
            warnings.add(new ImportReport.RowWarning(kind, kind.message(), row.getLong("count"), lines));
        };
        transaction.forEach(query, add, (Object) locations.added());
        warnings.sort(Comparator.comparing(ImportReport.RowWarning::kind));
        return warnings;
    }
}
