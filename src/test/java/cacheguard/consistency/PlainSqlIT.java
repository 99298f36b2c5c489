package cacheguard.consistency;

import static cacheguard.tested.Tested.DOMAINS;
import static cacheguard.tested.Tested.HOT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Loops;
import cacheguard.support.Reply;
import cacheguard.tested.Table;
import cacheguard.tested.TestedDomain;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Changes that bypass the service reach every instance within one lease, though each has the old answer cached. */
class PlainSqlIT extends OnThreeInstances {

    private static final int BULK_ROWS = 100_000;

    @Test
    void insertUpdateKeyChangeAndDelete() {
        List<Item> items = itemsWithKey("7000001");
        List<Item> moved = itemsWithKey("7000002");
        assertAbsent(items);

        commitToEach(table -> table.insert(7_000_001, 7_000_001, "inserted"));
        assertValue(items, "inserted");

        commitToEach(table -> table.update("7000001", table.text(), "updated"));
        assertValue(items, "updated");
        assertAbsent(moved);

        commitToEach(table -> table.update("7000001", table.key(), "7000002"));
        assertAbsent(items);
        assertValue(moved, "updated");

        commitToEach(table -> table.delete("7000002"));
        assertAbsent(moved);
    }

    @Test
    void aBulkUpdateFailsNoReadOfAHotKeyAndTruncateIsSeen() {
        Table table = HOT.table();
        Item hot = Item.create(HOT, stack.first(), "hot");
        commit(table.insert(8_000_001, 8_000_000 + BULK_ROWS, "bulk"));
        Item last = new Item(HOT, Integer.toString(8_000_000 + BULK_ROWS));
        last.assertValue(all, "bulk");

        try (Loops readers = new Loops()) {
            all.forEach(instance -> readers.repeat(() -> assertOldOrNew(hot.read(instance))));
            assertThat(stack.sql().execute("update %s set %s = 'changed'".formatted(table.name(), table.text())))
                    .isGreaterThan(BULK_ROWS);
            waitOneLease();
            assertValue(List.of(hot, last), "changed");
        }

        List<Item> items = Item.createOneOfEach(stack.first(), "cached");
        assertValue(items, "cached");
        commit("truncate " + eachTable(Table::name, ", ") + " cascade");
        assertAbsent(items);
        assertAbsent(List.of(hot, last));
    }

    private void commit(String statements) {
        stack.sql().execute(statements);
        waitOneLease();
    }

    private void commitToEach(Function<Table, String> statement) {
        commit(eachTable(statement, ";"));
    }

    private static String eachTable(Function<Table, String> sql, String separator) {
        return DOMAINS.stream().map(TestedDomain::table).map(sql).collect(joining(separator));
    }

    private static void assertOldOrNew(Reply reply) {
        assertThat(reply).matches(got -> got.status() == 200 && !got.stale());
        assertThat(HOT.valueOf(reply.json())).isIn("hot", "changed");
    }

    private void assertValue(List<Item> items, String value) {
        items.forEach(item -> item.assertValue(all, value));
    }

    private void assertAbsent(List<Item> items) {
        items.forEach(item -> item.assertAbsent(all));
    }

    private static List<Item> itemsWithKey(String key) {
        return DOMAINS.stream().map(domain -> new Item(domain, key)).toList();
    }
}
