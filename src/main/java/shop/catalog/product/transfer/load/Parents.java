package shop.catalog.product.transfer.load;

import java.io.IOException;
import java.sql.SQLException;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.sql.Transaction;

/** The temporary table {@code parent}: the rows that variants inherit from, by each key that they go by. */
final class Parents {

    private static final String CREATE = """
            create temporary table parent on commit drop as
            select distinct on (key) key, line, needs_variants, spoils_variants, name, description, category, brand,
                   group_code, attributes, tags, images, published, currency, option_names, on_hand, tracked
            from staged, unnest(keys) key
            order by key, line;
            analyze parent (key)""";

    // The shares add up to the parent's quantity. A variation that is switched off gets none.
    private static final String SHARE_STOCK = """
            update staged
            set on_hand = case when share.takes then (share.total + share.takers - share.place) / share.takers else 0 end,
                tracked = share.tracked,
                warnings = warnings || case when share.tracked then 'SHARED_STOCK' else 'BACK_ORDERS' end
            from (select own.line, takes, parent.on_hand as total, parent.tracked,
                         count(*) over siblings as takers, row_number() over (siblings order by own.line) as place
                  from staged own
                  join parent on parent.key = own.parent,
                  lateral (select own.published is not false or parent.published is false) sale (takes)
                  where own.shares_stock and own.sells and parent.on_hand is not null
                  window siblings as (partition by parent.line, takes)) share
            where staged.line = share.line""";

    // Without its parent, a blank quantity may be a share, and must not lift a stored limit.
    private static final String KEEP_SHARES = """
            update staged set tracked = null
            where shares_stock and not exists (select from parent where key = staged.parent)
                and exists (select from product where product.sku = staged.sku collate "default")""";

    private static final String SPOILED = """
            select own.line, parent.line as parent_line
            from staged own join parent on parent.key = own.parent
            where parent.spoils_variants and own.sells and not own.faulty
            order by own.line""";

    private Parents() {}

    static void collect(Transaction transaction) throws SQLException {
        transaction.execute(CREATE);
    }

    static void shareStock(Transaction transaction) throws SQLException {
        if (transaction.exists("staged where shares_stock")) {
            transaction.execute(SHARE_STOCK);
            transaction.execute(KEEP_SHARES);
        }
    }

    /** A variant must not go on sale without what its parent failed to say, such as that it is a draft. */
    static void failVariantsOfFaulty(Transaction transaction, Faults faults) throws SQLException, IOException {
        transaction.forEach(
                SPOILED,
                row -> faults.add(
                        row.getLong("line"),
                        null,
                        "inherits from row " + row.getLong("parent_line") + ", which has a fault"));
    }
}
