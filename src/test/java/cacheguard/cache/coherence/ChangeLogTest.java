package cacheguard.cache.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

/** The SQL half of the protocol. A change is written here as its key, with {@code +} if it may add one. */
class ChangeLogTest {

    private static final Duration LEASE = Duration.ofMinutes(1);
    private static PostgresServer postgres;

    private final UUID instance = UUID.randomUUID();
    private Sql sql;
    private ChangeLog log;
    private long applied;

    @BeforeAll
    static void startServer() {
        postgres = PostgresServer.started();
    }

    @AfterAll
    static void stopServer() {
        postgres.close();
    }

    @BeforeEach
    void migrate() throws IOException {
        Database database = postgres.createDatabase();
        sql = database.sql();
        sql.execute(Files.readString(Path.of("db-migrations/V1__change_log.sql")));
        sql.execute("create table item (id int primary key, note text); select cache_track('item', 'items', 'id')");
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(database.jdbcUrl());
        source.setUser(database.user());
        source.setPassword(database.password());
        log = new ChangeLog(source);
        assertThat(sync()).containsOnly("+everything");
    }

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
            assertThat(sync()).containsExactly("+1");
        }
    }

    @Test
    void aBacklogIsNumberedInSteps() {
        for (int i = 0; i < 3; i++) {
            sql.execute("insert into item select ? + generate_series(1, 9000)", i * 9000);
        }

        assertThat(log.sync(instance, applied, LEASE).backlog()).isTrue();
        assertThat(sync()).hasSize(27_000);
    }

    @Test
    void aWriterNeedsNoRightsOnTheLog() {
        String role = "writer_" + Long.toHexString(instance.getMostSignificantBits());
        sql.execute("create role " + role + "; grant insert on item to " + role);

        assertThat(after("set role " + role + "; insert into item values (1)")).containsExactly("+1");
    }

    @Test
    void whatWasPrunedUnseenCountsAsAChangeToEverything() {
        long behind = applied;
        after("insert into item values (1)");

        log.prune(Duration.ofMinutes(-1));

        assertThat(sql.queryLong("select count(*) from cache_change")).isZero();
        assertThat(sync()).isEmpty();
        assertThat(log.changesAfter(behind)).containsExactly(new Change(applied, Change.EVERY_DOMAIN, null, true));
    }

    @Test
    void aPositionThatTheLogNeverIssuedVoidsEverything() {
        sql.execute("update cache_log_state set voided_at = '-infinity'");
        assertThat(log.sync(instance, applied, LEASE).settled()).isTrue();

        applied += Duration.ofDays(1).toNanos() / 1000;

        assertThat(sync()).containsExactly("+everything");
        assertThat(log.sync(instance, applied, LEASE).settled()).isFalse();
    }

    @Test
    void aRestartVoidsNothingButSwitchedOffTriggersDo() {
        postgres.restart();
        assertThat(sync()).isEmpty();

        assertThat(
                        after(
                                "alter table item disable trigger user; insert into item values (1); alter table item enable trigger user"))
                .containsExactly("+everything");
    }

    @Test
    void aSyncNamesTheOtherHoldersOfALease() {
        UUID other = UUID.randomUUID();
        log.sync(other, applied, LEASE);
        log.sync(UUID.randomUUID(), applied, Duration.ofSeconds(-1));
        assertThat(log.sync(instance, applied, LEASE).others())
                .containsOnlyKeys(other)
                .containsValue(applied);

        log.releaseLease(other);
        assertThat(log.sync(instance, applied, LEASE).others()).isEmpty();
    }

    private List<String> after(String statements) {
        sql.execute(statements);
        return sync();
    }

    private List<String> sync() {
        long last = log.sync(instance, applied, LEASE).lastPosition();
        List<String> seen = new ArrayList<>();
        while (applied < last) {
            for (Change change : log.changesAfter(applied)) {
                String whole = change.domain().equals(Change.EVERY_DOMAIN) ? "everything" : change.domain();
                seen.add((change.adds() ? "+" : "") + (change.key() == null ? whole : change.key()));
                applied = change.position();
            }
        }
        return seen;
    }
}
