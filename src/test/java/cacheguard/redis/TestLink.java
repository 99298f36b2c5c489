package cacheguard.redis;

import static io.quarkus.redis.runtime.client.config.RedisConfig.DEFAULT_CLIENT_NAME;

import cacheguard.Service;
import cacheguard.async.EventLoop;
import cacheguard.async.Time;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import java.time.Duration;

/** A link to a Redis other than the application's, for a {@code @QuarkusTest}. */
public final class TestLink implements AutoCloseable {

    private final Redis client;
    private final RedisKeys keys;
    private final RedisLink link;

    public TestLink(Vertx vertx, EventLoop loop, RedisOptions options, String prefix) {
        RedisConfig config = new SmallRyeConfigBuilder()
                .withConverter(Duration.class, 200, new DurationConverter())
                .withMapping(RedisConfig.class)
                .withDefaultValue(Service.NAME + ".redis.prefix", prefix)
                .withDefaultValue(Service.NAME + ".redis.timeout", "1m")
                .build()
                .getConfigMapping(RedisConfig.class);
        RedisTopology topology = new RedisTopology(config);
        topology.customize(DEFAULT_CLIENT_NAME, options);
        client = Redis.createClient(vertx, options);
        keys = new RedisKeys(config);
        Transport transport = new Transport(vertx, client, topology, new Time());
        link = new RedisLink(transport, config, keys, loop, new SimpleMeterRegistry());
    }

    public RedisLink link() {
        return link;
    }

    public RedisKeys keys() {
        return keys;
    }

    @Override
    public void close() {
        link.close();
        client.close();
    }
}
