package cacheguard.cache.penetration;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.HOT;
import static cacheguard.tested.Tested.NAMED;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.support.Call;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import cacheguard.support.redis.BloomServer;
import cacheguard.tested.TestedDomain;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The packaged service on a {@link BloomServer}. Its own filter of the named domain is off. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SharedFilterIT {

    @AutoClose
    private final BloomServer redis = new BloomServer();

    @AutoClose
    private final PostgresServer postgres = PostgresServer.started();

    private final Database database = postgres.createDatabase();

    @AutoClose
    private final ServiceProcess service =
            instance().with(Service.NAME + ".caches." + NAMED.name() + ".filter", "false");

    private int absentKeys = 1_000_000;

    @BeforeAll
    void start() {
        service.start();
    }

    @Test
    void refusesAbsentKeysButNeverOneThatWasJustCreated() {
        awaitFiltering(service, NAMED);
        for (int i = 0; i < 20; i++) {
            Call read = Call.get(NAMED.path("new-" + i));
            assertThat(read.sendTo(service).status()).isEqualTo(404);
            NAMED.create("new-" + i, "New").sendTo(service);
            assertThat(read.sendTo(service).status()).isEqualTo(200);
        }
    }

    @Test
    void isRebuiltAfterALargeInsertAndAfterItIsLost() {
        awaitFiltering(service, NAMED);
        database.sql().execute(NAMED.table().insert(0, 12_000, "Imported"));
        eventually("the insert is seen").until(() -> imported(0).succeeded());
        assertImportedFrom(1);
        awaitFiltering(service, NAMED);
        assertImportedFrom(2);

        liveBits().forEach(key -> redis.command("DEL", key));
        assertImportedFrom(3);
        eventually("every shard is back").until(() -> liveBits().size() == Shards.COUNT);
        awaitFiltering(service, NAMED);
        assertImportedFrom(4);
    }

    @Test
    void guardsANewInstanceWhileItsOwnFilterIsBuilding() throws SQLException {
        eventually("the shared filter is built").until(() -> isReady(service, "shared_filter"));
        try (Connection blocker =
                        database.sql().begin("lock table " + HOT.table().name());
                ServiceProcess newcomer = instance()) {
            // A read that comes before the filter is in use waits for the lock.
            newcomer.with(Service.NAME + ".origin.load.timeout", "2s").launch();

            awaitFiltering(newcomer, HOT);
            assertThat(isReady(newcomer, "filter")).isFalse();
        }
    }

    private ServiceProcess instance() {
        return new ServiceProcess(database, redis.uri()).with(Service.NAME + ".redis.prefix", redis.prefix());
    }

    private void awaitFiltering(ServiceProcess instance, TestedDomain domain) {
        eventually("a filter refuses an absent key")
                .until(() -> Call.get(domain.path(Integer.toString(absentKeys++)))
                        .sendTo(instance)
                        .cacheStatus()
                        .endsWith("detail=filter"));
    }

    /** Reads keys from all over the table, and others for each start, so that no copy hides the filter. */
    private void assertImportedFrom(int start) {
        assertThat(IntStream.range(0, 40).mapToObj(i -> imported(start + 300 * i)))
                .extracting(Reply::status)
                .containsOnly(200);
    }

    private List<String> liveBits() {
        return redis.keys("{" + NAMED.name() + ":").stream()
                .filter(key -> key.endsWith(":live:bits"))
                .toList();
    }

    private Reply imported(int number) {
        return Call.get(NAMED.path(Integer.toString(number))).sendTo(service);
    }

    private static boolean isReady(ServiceProcess instance, String filter) {
        return instance.api().metric(Service.NAME + "_cache_" + filter + "_ready", "domain=" + HOT.name()) == 1;
    }
}
