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
                    and (staged.on_hand <> coalesce(stock.on_hand, 0) or staged.tracked <> coalesce(stock.tracked, true))
            ), warned (line, kind) as (
                select line, 'STOCK_KEPT' from kept
                union all
                -- What a row says of stock is not true of a product whose stock was kept.
                select line, kind from staged left join kept using (line), unnest(warnings) kind
                where warnings is not null
                    and (kept.line is null or kind not in ('EXTERNAL', 'SHARED_STOCK', 'BACK_ORDERS', 'NOT_TRACKED'))
                union all
                select line, unnest(array[case when sold_out then 'SOLD_OUT' end, case when free then 'FREE' end,
                                          case when no_parent then 'NO_PARENT' end])
                from plan,
                lateral (select id is null and published and coalesce(on_hand, 0) = 0 and tracked is not false,
                                changed and published and price = 0,
                                id is null and orphan) found (sold_out, free, no_parent)
                where sold_out or free or no_parent
                union all
                select parent.line, 'NO_VARIATIONS'
                from parent left join staged variant on variant.parent = key and variant.sells
                where parent.needs_variants
                group by parent.line having count(variant.line) = 0
            )
            select kind, count(*), (array_agg(line order by line))[:%d] as lines
            from warned where kind is not null group by kind""";

    private Warnings() {}

    static List<ImportReport.RowWarning> collect(Transaction transaction, boolean keepsStock)
            throws SQLException, IOException {
        List<ImportReport.RowWarning> warnings = new ArrayList<>();
        transaction.forEach(QUERY.formatted(keepsStock, ImportReport.MAX_WARNED_ROWS), row -> {
            Warning kind = Warning.valueOf(row.getString("kind"));
            List<Long> lines = List.of((Long[]) row.getArray("lines").getArray());
            warnings.add(new ImportReport.RowWarning(kind, kind.message(), row.getLong("count"), lines));
        });
        warnings.sort(Comparator.comparing(ImportReport.RowWarning::kind));
        return warnings;
    }
}
