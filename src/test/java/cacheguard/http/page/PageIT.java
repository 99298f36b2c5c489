package cacheguard.http.page;

import static cacheguard.tested.Tested.HOT;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.ChildProcess;
import cacheguard.support.Credentials;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Runs {@code src/test/page} in Chromium. It has a service to itself, since it floods it and blocks the tests' address.
 * A failure leaves a picture in {@code target/page}.
 */
class PageIT {

    private static final long KEY = 7001;
    private static final long ABSENT_KEY = 9001;

    private static final String SCRIPT = """
            rm -rf target/page
            cp -R src/test/page target/page
            cd target/page
            npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
            CHROMIUM=$(command -v chromium) node run.js
            """;

    @Test
    void everyViewWorksInABrowser() {
        try (PostgresServer postgres = PostgresServer.started();
                RedisServer redis = RedisServer.started()) {
            Database database = postgres.createDatabase();
            try (ServiceProcess service = new ServiceProcess(database, redis.uri())) {
                service.start();
                database.sql().execute(HOT.table().insert(KEY, KEY, "Hot"));

                String output = ChildProcess.run(
                        List.of("bash", "-euc", SCRIPT),
                        Map.of(
                                "ORIGIN", "http://" + service.api().uri("").getAuthority(),
                                "TOKEN", Credentials.ADMIN_TOKEN,
                                "DOMAIN", HOT.name(),
                                "KEY", Long.toString(KEY),
                                "KEY_PATH", HOT.path(Long.toString(KEY)),
                                "ABSENT_PATH", HOT.path(Long.toString(ABSENT_KEY))));

                assertThat(output).contains("Used console");
            }
        }
    }
}
