package cacheguard.support;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.Map;

/** Starts the PostgreSQL and Redis that every {@code @QuarkusTest} and {@code @QuarkusIntegrationTest} shares. */
@QuarkusTestResource(SharedServers.class)
public final class SharedServers implements QuarkusTestResourceLifecycleManager {

    private static PostgresServer postgres;
    private static Database database;
    private static RedisServer redis;

    public static Database database() {
        return database;
    }

    /** Shared with every other test: look and plant keys, but leave it running. */
    public static RedisServer redis() {
        return redis;
    }

    @Override
    public Map<String, String> start() {
        redis = RedisServer.started();
        postgres = PostgresServer.started();
        database = postgres.createDatabase();
        Map<String, String> settings = Api.endpoint().settings(database, redis.uri());
        settings.put("quarkus.http.test-port", settings.get("quarkus.http.port"));
        settings.put("quarkus.management.test-port", settings.get("quarkus.management.port"));
        // Quarkus reads this file to learn that the packaged application has started, and expects plain text.
        settings.put("quarkus.log.file.json.enabled", "false");
        return settings;
    }

    @Override
    public void stop() {
        redis.close();
        postgres.close();
    }
}
