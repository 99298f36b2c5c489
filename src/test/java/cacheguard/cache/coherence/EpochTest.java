package cacheguard.cache.coherence;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The epoch is in every name in Redis, so two databases share copies only if they share an epoch. */
class EpochTest extends OnAChangeLog {

    @Test
    void lastsThroughRestartsOfTheInstancesAndOfTheServerUnderThem() {
        String epoch = reader.epoch;
        assertThat(epochAtStart(database)).isEqualTo(epoch);

        postgres.restart();
        reader.reconnect();

        assertThat(reader.sync()).isEmpty();
        assertThat(epochAtStart(database)).isEqualTo(epoch);
    }

    @Test
    void aCloneHasItsOwn() {
        reader.close();
        Database fromTemplate = postgres.createDatabaseFrom(database);
        Database fromDump = postgres.createDatabase();
        postgres.restore(fromDump, postgres.dump(database));

        try (PostgresServer copy = postgres.copyOfFiles()) {
            reader.reconnect();
            reader.sync();
            assertThat(new String[] {
                        reader.epoch,
                        epochAtStart(fromTemplate),
                        epochAtStart(fromDump),
                        epochAtStart(copy.database(database.name()))
                    })
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void withoutTheWalFunctionsARestartStillDiffersFromARecovery() throws SQLException {
        sql.execute("""
                alter function pg_catalog.pg_current_wal_lsn rename to hidden;
                create function pg_catalog.pg_current_wal_lsn() returns pg_lsn language plpgsql as $$ begin
                    raise object_not_in_prerequisite_state using message = 'wal_level must be set to ''logical''';
                end $$""");
        reader.close();
        reader.reconnect();
        syncWhileAnotherSessionDrawsTheTimeline();
        assertThat(after("insert into item values (1)")).containsExactly("+1");

        postgres.restart();
        reader.reconnect();
        assertThat(reader.sync()).isEmpty();

        postgres.crash();
        postgres.start();
        reader.reconnect();
        assertThat(reader.sync()).containsExactly("+everything");
    }

    private void syncWhileAnotherSessionDrawsTheTimeline() throws SQLException {
        try (Connection other = sql.begin("select cache_identity()")) {
            CompletableFuture<?> sync = CompletableFuture.runAsync(reader::sync);
            eventually("the sync waits")
                    .until(() -> sql.queryLong("select count(*) from pg_locks where not granted") > 0);
            other.commit();
            sync.join();
        }
    }

    private static String epochAtStart(Database database) {
        try (LogReader starting = new LogReader(database)) {
            starting.sync();
            return starting.epoch;
        }
    }
}
