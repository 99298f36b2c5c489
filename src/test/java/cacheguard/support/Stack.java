package cacheguard.support;

import static cacheguard.support.Eventually.eventually;

import cacheguard.Service;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Three instances of the packaged service on one PostgreSQL of their own, and on whichever Redis they are given. */
public final class Stack implements AutoCloseable {

    /** Short enough to wait out, for the tests that freeze Redis. */
    public static final Duration REDIS_TIMEOUT = Duration.ofSeconds(1);

    private static final Map<String, String> SETTINGS = Map.of(
            Service.NAME + ".redis.timeout",
            REDIS_TIMEOUT.toString(),
            // All traffic comes from one client, which keeps reading what it has just deleted.
            Service.NAME + ".client-limit.empty-reads",
            "1000000");

    private final PostgresServer postgres = PostgresServer.started();
    private final Database database = postgres.createDatabase();
    private final TcpProxy databaseLink = new TcpProxy(postgres.port());
    private final List<ServiceProcess> instances;

    /** Starts all three at once on the empty database. The settings go to each, by property or variable name. */
    public Stack(String redisUri, Map<String, String> settings) {
        instances = Stream.of(database.through(databaseLink), database, database)
                .map(route -> new ServiceProcess(route, redisUri).with(SETTINGS).with(settings))
                .toList();
        try {
            heal();
        } catch (RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    public List<ServiceProcess> instances() {
        return instances;
    }

    public ServiceProcess first() {
        return instances.get(0);
    }

    public ServiceProcess second() {
        return instances.get(1);
    }

    public ServiceProcess third() {
        return instances.get(2);
    }

    /** The network between the first instance, and no other, and PostgreSQL. */
    public TcpProxy databaseLink() {
        return databaseLink;
    }

    public PostgresServer postgres() {
        return postgres;
    }

    public Database database() {
        return database;
    }

    public Sql sql() {
        return database.sql();
    }

    /** A metric, summed over the instances. */
    public double total(String metric, String... labels) {
        return instances.stream()
                .mapToDouble(instance -> instance.api().metric(metric, labels))
                .sum();
    }

    /** Undoes every fault of PostgreSQL, its link and the instances, and waits until all three are in step. */
    public void heal() {
        databaseLink.resume();
        postgres.revive();
        instances.forEach(instance -> {
            if (instance.isRunning()) {
                instance.resume();
            } else {
                instance.launch();
            }
        });
        instances.forEach(ServiceProcess::awaitReady);
        eventually("each instance sees three leases").until(() -> total(Service.NAME + "_sync_instances") == 3 * 3);
    }

    /** Waits until every instance uses Redis and is subscribed to the broadcast. */
    public void awaitRedis() {
        eventually("every instance is back on Redis").until(() -> total(Service.NAME + "_sync_broadcast_up") == 3);
    }

    @Override
    public void close() {
        instances.forEach(ServiceProcess::close);
        databaseLink.close();
        postgres.close();
    }
}
