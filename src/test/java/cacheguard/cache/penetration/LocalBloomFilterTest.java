package cacheguard.cache.penetration;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LocalBloomFilterTest extends FilterContract {

    private LocalBloomFilter filter;

    @Override
    void open() {
        filter = new LocalBloomFilter(domain, table.index(), table);
    }

    @Override
    void maintain() {
        filter.maintain();
    }

    @Override
    void rebuildSoon() {
        filter.rebuildSoon();
    }

    @Override
    List<String> ruledOut(List<String> keys) {
        return keys.stream().filter(filter::rulesOut).toList();
    }

    @Test
    void isRebuiltWhenEveryBitIsSet() {
        reconfigure("expected-keys=1");
        maintain();
        IntStream.range(0, 20_000).forEach(i -> table.insert("flood-" + i));
        assertOpen();
        maintain();

        assertGuarding();
    }

    @Test
    void forgetsKeysThatAreRemovedInBulkNamedOrNot() {
        for (boolean named : new boolean[] {true, false}) {
            table.insertUnnamed("gone-", 1000);
            maintain();
            List<String> gone = table.keys();

            table.deleteAll();
            gone.forEach(key -> table.log(FakeTable.DOMAIN, named ? key : null, false));
            maintain();

            assertThat(ruledOut(gone)).isEqualTo(gone);
        }
    }

    @Test
    void staysWithinItsMemoryHoweverManyKeysAreExpected() {
        reconfigure("expected-keys=1000000000000", "filter-size=1M");
        maintain();

        assertThat(filter.ready()).isTrue();
        assertGuarding();
    }
}
