package cacheguard.ops.log;

import io.quarkus.redis.client.RedisOptionsCustomizer;
import io.vertx.core.tracing.TracingPolicy;
import io.vertx.redis.client.RedisOptions;
import jakarta.inject.Singleton;

/** Keeps Redis out of traces. A trip belongs to no one request, and its span would quote the address with its password. */
@Singleton
class UntracedRedis implements RedisOptionsCustomizer {

    @Override
    public void customize(String clientName, RedisOptions options) {
        options.setTracingPolicy(TracingPolicy.IGNORE);
    }
}
