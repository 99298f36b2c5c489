package cacheguard.cache.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Database;
import cacheguard.support.Migrations;
import cacheguard.support.PostgresServer;
import cacheguard.support.Sql;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Each test gets a migrated database with a tracked table {@code item}, and a reader at the end of its log. */
abstract class OnAChangeLog {

    static PostgresServer postgres;
    private static Database template;

    Database database;
    Sql sql;
    LogReader reader;

    @BeforeAll
    static void startServer() {
        postgres = PostgresServer.started();
        template = postgres.createDatabase();
        Migrations.apply(template);
        // A migration may write to a tracked table.
        template.sql().execute("delete from cache_pending_change");
        template.sql()
                .execute(
                        "create table item (id int primary key, note text); select cache_track('item', 'items', 'id')");
    }

    @AfterAll
    static void stopServer() {
        postgres.close();
    }

    @BeforeEach
    void follow() {
        database = postgres.createDatabaseFrom(template);
        sql = database.sql();
        reader = new LogReader(database);
        assertThat(reader.sync()).containsOnly("+everything");
    }

    @AfterEach
    void disconnect() {
        reader.close();
    }

    List<String> after(String statements) {
        sql.execute(statements);
        return reader.sync();
    }
}
