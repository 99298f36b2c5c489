package cacheguard.redis;

import cacheguard.Service;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/** How the cache uses Redis. Where Redis is, its password and TLS are under {@code quarkus.redis}. */
@ConfigMapping(prefix = Service.NAME + ".redis")
public interface RedisConfig {

    /** Starts every key and the channel's name. */
    @WithDefault(Service.NAME)
    String prefix();

    /** The ACL user whose password is {@code quarkus.redis.password}. */
    Optional<String> user();

    /** How long a trip to Redis may take before the read goes on without it. */
    @WithDefault("250ms")
    Duration timeout();
}
