package cacheguard.consistency;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Loops;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Changes that bypass the service reach every instance within one lease, though each has the old answer cached. */
class PlainSqlIT extends OnThreeInstances {

    private static final int BULK_ROWS = 100_000;

    @Test
    void insertUpdateKeyChangeAndDelete() {
        List<Item> items = itemsWithKey("7000001");
        List<Item> moved = itemsWithKey("7000002");
        assertAbsent(items);

        commit("""
                insert into product (id, sku, name, price, currency) values (7000001, 'by-sql', 'inserted', 1, 'EUR');
                insert into user_profile (id, display_name) values ('7000001', 'inserted');
                insert into dictionary_entry (dictionary, code, label) values ('7000001', 'only', 'inserted')""");
        assertValue(items, "inserted");

        commit("""
                update product set name = 'updated' where id = 7000001;
                update user_profile set display_name = 'updated' where id = '7000001';
                update dictionary_entry set label = 'updated' where dictionary = '7000001'""");
        assertValue(items, "updated");
        assertAbsent(moved);

        commit("""
                update product set id = 7000002 where id = 7000001;
                update user_profile set id = '7000002' where id = '7000001';
                update dictionary_entry set dictionary = '7000002' where dictionary = '7000001'""");
        assertAbsent(items);
        assertValue(moved, "updated");

        commit("""
                delete from product where id = 7000002;
                delete from user_profile where id = '7000002';
                delete from dictionary_entry where dictionary = '7000002'""");
        assertAbsent(moved);
    }

    @Test
    void aBulkUpdateFailsNoReadOfAHotKeyAndTruncateIsSeen() {
        List<Item> items = Item.createOneOfEach(stack.first(), "hot");
        Item hot = items.get(0);
        commit(
                "insert into product (sku, name, price, currency) select n, 'bulk', 1, 'EUR' from generate_series(1, %d) n"
                        .formatted(BULK_ROWS));
        Item last = new Item(Item.PRODUCTS, stack.sql().queryString("select max(id) from product"));
        assertPrice(last, 1);

        try (Loops readers = new Loops()) {
            all.forEach(instance -> readers.repeat(() -> hot.assertValue(List.of(instance), "hot")));
            assertThat(stack.sql().execute("update product set price = 2")).isGreaterThan(BULK_ROWS);
            waitOneLease();
            assertPrice(hot, 2);
            assertPrice(last, 2);
        }

        assertValue(items, "hot");
        commit("truncate product, user_profile, dictionary_entry cascade");
        assertAbsent(items);
        last.assertAbsent(all);
    }

    private void commit(String statements) {
        stack.sql().execute(statements);
        waitOneLease();
    }

    private void assertPrice(Item product, int price) {
        assertThat(all)
                .allSatisfy(instance -> assertThat(
                                product.read(instance).json().path("price").asInt())
                        .isEqualTo(price));
    }

    private void assertValue(List<Item> items, String value) {
        items.forEach(item -> item.assertValue(all, value));
    }

    private void assertAbsent(List<Item> items) {
        items.forEach(item -> item.assertAbsent(all));
    }

    private static List<Item> itemsWithKey(String key) {
        return List.of(new Item(Item.PRODUCTS, key), new Item(Item.PROFILES, key), new Item(Item.DICTIONARIES, key));
    }
}
