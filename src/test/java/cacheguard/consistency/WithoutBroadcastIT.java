package cacheguard.consistency;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.CROWDED;
import static cacheguard.tested.Tested.HOT;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.async.Futures;
import cacheguard.support.Call;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WithoutBroadcastIT {

    @Test
    void anInstanceLearnsOfAnothersSyncWithoutWaitingForItsOwn() {
        try (PostgresServer postgres = PostgresServer.started();
                RedisServer redis = RedisServer.started()) {
            Database database = postgres.createDatabase();
            redis.stop();
            try (ServiceProcess first = seldomSyncing(database, redis).start();
                    ServiceProcess second = seldomSyncing(database, redis).start()) {
                Call read = Call.get(CROWDED.path());
                assertThat(read.sendTo(second).status()).isEqualTo(404);
                database.sql().execute(CROWDED.insert());

                // It makes the first instance sync. Its answer would take a lease, as any does so soon after a start.
                Futures.ignore(CompletableFuture.runAsync(
                        () -> HOT.create("any", "any").sendTo(first)));

                eventually("the second instance has the change")
                        .until(() -> read.sendTo(second).succeeded());
            }
        }
    }

    private static ServiceProcess seldomSyncing(Database database, RedisServer redis) {
        return new ServiceProcess(database, redis.uri())
                .with(Service.NAME + ".sync.interval", "30m")
                .with(Service.NAME + ".sync.lease", "2h");
    }
}
