package cacheguard.cache.coherence;

import static cacheguard.cache.coherence.LogReader.LEASE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The SQL half of the protocol. */
class ChangeLogTest extends OnAChangeLog {

    @Test
    void eachKindOfStatementNamesItsKeys() {
        assertThat(after("insert into item values (1), (2)")).containsExactlyInAnyOrder("+1", "+2");
        assertThat(after("update item set note = 'x' where id = 1")).containsExactly("1");
        assertThat(after("update item set id = 3 where id = 2")).containsExactlyInAnyOrder("2", "+3");
        assertThat(after("insert into item values (3), (4) on conflict (id) do update set note = 'y'"))
                .containsExactlyInAnyOrder("3", "+4");
        assertThat(after("delete from item where id = 1")).containsExactly("1");
        assertThat(after("delete from item where id = 1")).isEmpty();
        assertThat(after("truncate item")).containsExactly("items");
        assertThat(after("set session_replication_role = replica; insert into item values (5)"))
                .containsExactly("+5");
    }

    @Test
    void aLargeTransactionIsOneChangeThatOutdatesFiltersOnlyIfItAddsKeys() {
        assertThat(after("insert into item select generate_series(1, 10001)")).containsExactly("+items");
        assertThat(after("update item set note = 'x'")).containsExactly("items");
        assertThat(after("update item set id = -id")).containsExactly("+items");
        assertThat(after("begin; delete from item; insert into item values (1); commit"))
                .containsExactly("+items");
    }

    @Test
    void anOpenTransactionStallsNobodyAndIsNotMissed() throws SQLException {
        try (Connection slow = sql.begin("insert into item values (1)")) {
            assertThat(after("insert into item values (2)")).containsExactly("+2");
            slow.commit();
            assertThat(reader.sync()).containsExactly("+1");
        }
    }

    @Test
    void aBacklogIsNumberedInSteps() {
        for (int i = 0; i < 3; i++) {
            sql.execute("insert into item select ? + generate_series(1, 9000)", i * 9000);
        }

        assertThat(reader.log.sync(reader.instance, reader.applied, LEASE).backlog())
                .isTrue();
        assertThat(reader.sync()).hasSize(27_000);
    }

    @Test
    void aWriterNeedsNoRightsOnTheLog() {
        String role = "writer_" + Long.toHexString(reader.instance.getMostSignificantBits());
        sql.execute("create role " + role + "; grant insert on item to " + role);

        assertThat(after("set role " + role + "; insert into item values (1)")).containsExactly("+1");
    }

    @Test
    void whatWasPrunedUnseenCountsAsAChangeToEverything() {
        long behind = reader.applied;
        after("insert into item values (1)");

        reader.log.prune(Duration.ofMinutes(-1));

        assertThat(sql.queryLong("select count(*) from cache_change")).isZero();
        assertThat(reader.sync()).isEmpty();
        assertThat(reader.log.changesAfter(behind))
                .containsExactly(new Change(reader.applied, Change.EVERY_DOMAIN, null, true));
    }

    @Test
    void aPositionThatTheLogNeverIssuedVoidsEverything() {
        sql.execute("update cache_log_state set voided_at = '-infinity'");
        assertThat(reader.log.sync(reader.instance, reader.applied, LEASE).settled())
                .isTrue();

        reader.applied += Duration.ofDays(1).toNanos() / 1000;

        assertThat(reader.sync()).containsExactly("+everything");
        assertThat(reader.log.sync(reader.instance, reader.applied, LEASE).settled())
                .isFalse();
    }

    @Test
    void aRestartVoidsNothingButSwitchedOffTriggersDo() {
        postgres.restart();
        reader.reconnect();
        assertThat(reader.sync()).isEmpty();

        assertThat(
                        after(
                                "alter table item disable trigger user; insert into item values (1); alter table item enable trigger user"))
                .containsExactly("+everything");
    }

    @Test
    void aSyncNamesTheOtherHoldersOfALease() {
        UUID other = UUID.randomUUID();
        reader.log.sync(other, reader.applied, LEASE);
        UUID lapsed = UUID.randomUUID();
        reader.log.sync(lapsed, reader.applied, LEASE);
        sql.execute("update cache_lease set expires_at = now() where instance = ?", lapsed);
        assertThat(reader.log.sync(reader.instance, reader.applied, LEASE).others())
                .containsOnlyKeys(other)
                .containsValue(reader.applied);
        assertThat(reader.log.allOthersReached(reader.instance, reader.applied)).isTrue();
        assertThat(reader.log.allOthersReached(reader.instance, reader.applied + 1))
                .isFalse();

        reader.log.releaseLease(other);
        assertThat(reader.log.allOthersReached(reader.instance, reader.applied + 1))
                .isTrue();
        assertThat(reader.log.sync(reader.instance, reader.applied, LEASE).others())
                .isEmpty();
    }

    @Test
    void anInstanceWithAnotherLeaseIsRefused() {
        assertThatThrownBy(() -> reader.log.sync(UUID.randomUUID(), 0, Duration.ofSeconds(5)))
                .hasMessageContainingAll("00:00:05", "00:01:00", "Give all the same");
    }

    @Test
    void anOpenSnapshotMakesAnIdleSyncReadNoMore() throws SQLException {
        // A sync reads the renewals of the last lease, of which this test makes far more than an instance does.
        reader.log.releaseLease(reader.instance);
        reader.lease = Duration.ZERO;
        long before = pagesOfAnIdleSync();

        try (Connection dump = sql.begin("set transaction isolation level repeatable read; select from item");
                Connection longWriter = sql.begin("insert into item values (1)")) {
            for (int i = 0; i < 5; i++) {
                after(
                        "insert into cache_pending_change select 'items', n % 10, false from generate_series(1, 19000) n");
            }
            for (int i = 0; i < 2000; i++) {
                reader.log.append("items", "2", false);
                reader.log.sync(reader.instance, 0, reader.lease);
            }
            reader.sync();

            // The indexes have grown by a level.
            assertThat(pagesOfAnIdleSync()).isLessThan(before + 15);
            longWriter.commit();
            assertThat(reader.sync()).containsExactly("+1");
        }
    }

    /** The least of several, since a session's first calls also plan. */
    private long pagesOfAnIdleSync() {
        String explain = "explain (analyze, buffers, format json) select cache_sync('%s', %d, '0', 20000)"
                .formatted(reader.instance, reader.applied);
        String pages = "select (p ->> 'Shared Hit Blocks')::int + (p ->> 'Shared Read Blocks')::int"
                + " from (select ?::json -> 0 -> 'Plan') plan (p)";
        return LongStream.range(0, 5)
                .mapToObj(i -> reader.session.one(explain, row -> row.getString(1)))
                .mapToLong(plan -> sql.queryLong(pages, plan))
                .min()
                .orElseThrow();
    }
}
