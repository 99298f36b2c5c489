package cacheguard.database;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.support.Sql;
import io.agroal.api.AgroalDataSource;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class LaneConnectionsTest {

    @Inject
    AgroalDataSource pool;

    @Inject
    EntityManager entities;

    @Inject
    DatabaseGuard database;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void workOutsideALaneIsRefusedWithTheCureAndCostsNoConnection(boolean transactional) {
        Supplier<Object> work = transactional
                ? () -> QuarkusTransaction.requiringNew()
                        .call(() -> entities.createNativeQuery("select 1").getSingleResult())
                : () -> new Jdbc(pool).one("select 1", row -> row.getInt(1));

        for (int i = 0;
                i <= pool.getConfiguration().connectionPoolConfiguration().maxSize();
                i++) {
            assertThatThrownBy(CompletableFuture.supplyAsync(work)::join)
                    .hasMessageContaining("DatabaseGuard.call(lane, ...)");
        }

        assertThat(database.submit(Lane.LOAD, work).join()).isEqualTo(1);
        eventually("no connection is out").until(() -> pool.getMetrics().activeCount() == 0);
    }

    @Test
    void aTimeoutCancelsTheStatementAndFreesItsThreadAndConnection() {
        LaneGuard lane =
                new LaneGuard("test", new LaneLimits(1, 1, 1000, Duration.ofSeconds(1)), new SimpleMeterRegistry());
        Jdbc jdbc = new Jdbc(pool);
        String key = UUID.randomUUID().toString();
        String endless = "select pg_sleep(3600), '" + key + "'";

        CompletableFuture<Boolean> call = lane.submit(
                Requester.SERVICE,
                () -> QuarkusTransaction.requiringNew().call(() -> {
                    jdbc.update("set local statement_timeout = 0");
                    jdbc.update("insert into probe values (?, 'late')", key);
                    return jdbc.one(endless, row -> true);
                }));

        assertThatThrownBy(call::join).hasMessageContaining("too long");
        eventually("the statement has ended")
                .until(() ->
                        Sql.shared().queryLong("select count(*) from pg_stat_activity where query = ?", endless) == 0);
        eventually("the lane's one thread is free")
                .ignoreExceptions()
                .until(() -> lane.submit(Requester.SERVICE, () -> jdbc.one("select 1", row -> true))
                        .join());
        eventually("the connection is back").until(() -> pool.getMetrics().activeCount() == 0);
        assertThat(Sql.shared().queryLong("select count(*) from probe where id = ?", key))
                .isZero();
        lane.close();
    }
}
