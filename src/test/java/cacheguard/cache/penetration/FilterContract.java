package cacheguard.cache.penetration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.SyncConfig;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.probe.ProbeFixture;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What both filters promise: never to rule out a key that exists, and to rebuild when, and only when, it is due. */
abstract class FilterContract extends ProbeFixture {

    private static final List<String> ABSENT =
            IntStream.range(0, 200).mapToObj(i -> "absent-" + i).toList();

    @Inject
    SyncConfig sync;

    FakeTable table;
    Domain domain;

    /** Creates the filter under test, on {@link #table} and {@link #domain}. */
    abstract void open();

    abstract void maintain();

    abstract void rebuildSoon();

    abstract List<String> ruledOut(List<String> keys);

    @BeforeEach
    void fillTable() {
        table = new FakeTable(new ChangeIndex(sync));
        domain = stamped("expected-keys=1000").domain();
        table.insertUnnamed("first-", 300);
        open();
    }

    @Test
    void rulesOutNothingUntilItIsBuilt() {
        table.duringNextScan(this::assertOpen);
        maintain();

        assertGuarding();
        assertThat(table.scans()).isOne();
    }

    @Test
    void followsNamedChangesWithoutAScan() {
        maintain();
        table.insert("new");
        table.log(FakeTable.DOMAIN, null, false);
        table.log("another domain", null, true);
        assertNoKeyRefused();
        maintain();

        assertGuarding();
        assertThat(table.scans()).isOne();
    }

    @Test
    void keepsAKeyCreatedDuringABuild() {
        table.duringNextScan(() -> table.insert("during"));
        maintain();
        assertNoKeyRefused();
        maintain();

        assertGuarding();
        assertThat(table.scans()).isOne();
    }

    @Test
    void isOutdatedByUnnamedKeysUntilItIsRebuilt() {
        maintain();
        table.insertUnnamed("imported-", 100);
        assertOpen();
        maintain();

        assertGuarding();
    }

    @Test
    void isOutdatedByUnnamedKeysThatArriveDuringItsBuild() {
        table.duringNextScan(() -> table.insertUnnamed("imported-", 100));
        maintain();
        assertOpen();
        maintain();

        assertGuarding();
    }

    @Test
    void isRebuiltLargerWhenFull() {
        maintain();
        IntStream.range(0, 4000).forEach(i -> table.insert("more-" + i));
        assertNoKeyRefused();
        IntStream.range(0, 4).forEach(round -> maintain());

        assertGuarding();
        assertThat(table.scans()).isEqualTo(2);
    }

    @Test
    void isRebuiltBesideTheOldOneWhenReconfigured() {
        maintain();
        reconfigure("expected-keys=5000");
        table.duringNextScan(() -> {
            assertGuarding();
            table.insert("during");
            assertNoKeyRefused();
        });
        maintain();
        assertNoKeyRefused();
        maintain();

        assertGuarding();
        assertThat(table.scans()).isEqualTo(2);
    }

    @Test
    void isRebuiltOnceOnRequest() {
        maintain();
        rebuildSoon();
        table.duringNextScan(this::assertGuarding);
        maintain();
        maintain();

        assertThat(table.scans()).isEqualTo(2);
    }

    @Test
    void outlivesARebuildThatFails() {
        maintain();
        reconfigure("expected-keys=5000");
        table.duringNextScan(() -> {
            throw new IllegalStateException("the database went away");
        });

        assertThatThrownBy(this::maintain).hasMessage("the database went away");
        assertGuarding();
    }

    @Test
    void missesNoKeyCreatedWhileItWasOff() {
        maintain();
        reconfigure("filter=false", "shared-filter=false");
        assertOpen();
        maintain();
        table.insert("meanwhile");
        reconfigure("expected-keys=1000");
        assertNoKeyRefused();
        maintain();

        assertGuarding();
    }

    void reconfigure(String... settings) {
        domain.changePolicy(stamped(settings).domain().policy());
    }

    void assertGuarding() {
        assertNoKeyRefused();
        assertThat(ruledOut(ABSENT)).hasSizeGreaterThan(195);
    }

    void assertOpen() {
        assertNoKeyRefused();
        assertThat(ruledOut(ABSENT)).isEmpty();
    }

    void assertNoKeyRefused() {
        assertThat(ruledOut(table.keys())).isEmpty();
    }
}
