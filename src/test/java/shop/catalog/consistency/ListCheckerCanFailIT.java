package shop.catalog.consistency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.consistency.OnThreeInstances;
import cacheguard.consistency.history.HistoryChecker;
import cacheguard.consistency.history.ListedDomain;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps changes out of the change log, so that each kind of list falls behind, and expects the checker to notice. */
class ListCheckerCanFailIT extends OnThreeInstances {

    /** The triggers of a table that log what an UPDATE does. */
    private static final String LOGGING_UPDATES = """
            select tgname from pg_trigger join pg_proc on pg_proc.oid = tgfoid
            where tgrelid = cast(? as regclass) and tgtype & 16 <> 0 and proname like 'cache_log%'""";

    @Test
    void onACategoryPage() {
        assertNoticed("product", new ListedProducts(List.of(ListedProducts.CATEGORY_PAGE)));
    }

    @Test
    void onFacetCounts() {
        assertNoticed("product", new ListedProducts(List.of(ListedProducts.FACET_COUNTS)));
    }

    @Test
    void onASearch() {
        assertNoticed("product", new ListedProducts(List.of(ListedProducts.SEARCH)));
    }

    @Test
    void onStockThatIsLaterThanItMayBe() {
        assertNoticed("stock", new ListedStock());
    }

    private void assertNoticed(String table, ListedDomain listed) {
        List<String> triggers = stack.sql().queryStrings(LOGGING_UPDATES, table);
        assertThat(triggers).isNotEmpty();
        alter(table, "disable", triggers);
        try {
            assertThatThrownBy(() -> {
                        try (HistoryChecker checker =
                                HistoryChecker.started(all, List.of(TestedShop.PROFILES), List.of(listed))) {
                            checker.runUntil("a violation ends the run", () -> false);
                        }
                    })
                    .hasMessageContaining("outdated list");
        } finally {
            alter(table, "enable", triggers);
        }
    }

    private void alter(String table, String how, List<String> triggers) {
        triggers.forEach(name -> stack.sql().execute("alter table %s %s trigger \"%s\"".formatted(table, how, name)));
    }
}
