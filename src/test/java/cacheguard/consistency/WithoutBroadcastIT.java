package cacheguard.consistency;

import static cacheguard.tested.Tested.HOT;

import cacheguard.Service;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import java.util.List;
import org.junit.jupiter.api.Test;

class WithoutBroadcastIT {

    @Test
    void aWriteWaitsForNoRegularSync() {
        try (PostgresServer postgres = PostgresServer.started();
                RedisServer redis = RedisServer.started()) {
            Database database = postgres.createDatabase();
            redis.stop();
            try (ServiceProcess first = seldomSyncing(database, redis).start();
                    ServiceProcess second = seldomSyncing(database, redis).start()) {
                // A new database has its writes wait for one lease.
                database.sql().execute("update cache_log_state set voided_at = voided_at - interval '1 day'");
                List<ServiceProcess> both = List.of(first, second);

                Item item = Item.create(HOT, first, "created");
                item.assertValue(both, "created");
                item.update(second, "changed");
                item.assertValue(both, "changed");
            }
        }
    }

    private static ServiceProcess seldomSyncing(Database database, RedisServer redis) {
        return new ServiceProcess(database, redis.uri())
                .with(Service.NAME + ".sync.interval", "30m")
                .with(Service.NAME + ".sync.lease", "2h");
    }
}
