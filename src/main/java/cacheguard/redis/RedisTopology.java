package cacheguard.redis;

import static io.quarkus.redis.runtime.client.config.RedisConfig.DEFAULT_CLIENT_NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.redis.client.RedisOptionsCustomizer;
import io.vertx.core.net.NetClientOptions;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.RedisOptions;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Completes and remembers the options that Quarkus built, so that further clients get the same hosts, login and TLS. */
@Singleton
class RedisTopology implements RedisOptionsCustomizer {

    private final RedisConfig config;
    private volatile RedisOptions options = new RedisOptions();

    RedisTopology(RedisConfig config) {
        this.config = config;
    }

    @Override
    public void customize(String clientName, RedisOptions built) {
        if (!clientName.equals(DEFAULT_CLIENT_NAME)) {
            return;
        }
        config.user().ifPresent(user -> logInAs(user, built));
        NetClientOptions network = built.getNetClientOptions();
        if (network.getHostnameVerificationAlgorithm() == null) {
            network.setHostnameVerificationAlgorithm("HTTPS");
        }
        options = built;
    }

    boolean clustered() {
        return options.getType() == RedisClientType.CLUSTER;
    }

    int hosts() {
        return options.getEndpoints().size();
    }

    /** A client always asks its first host first, and waits if that one is silent. So each attempt starts at the next. */
    RedisOptions options(int attempt) {
        List<String> hosts = new ArrayList<>(options.getEndpoints());
        Collections.rotate(hosts, -attempt);
        return new RedisOptions(options).setEndpoints(hosts);
    }

    /** Any one node of a cluster hears all its messages. */
    RedisOptions subscriberOptions(int attempt) {
        RedisOptions subscriber = options(attempt);
        return clustered()
                ? subscriber.setType(RedisClientType.STANDALONE).setConnectionString(subscriber.getEndpoint())
                : subscriber;
    }

    /** Only a login that is wholly in the address reaches the nodes that a sentinel or a cluster names. */
    private static void logInAs(String user, RedisOptions options) {
        String password = Objects.requireNonNullElse(options.getPassword(), "");
        String login = URLEncoder.encode(user, UTF_8) + ":" + URLEncoder.encode(password, UTF_8) + "@";
        options.setEndpoints(options.getEndpoints().stream()
                .map(host -> host.replaceFirst("://([^/]*@)?", "://" + login))
                .toList());
    }
}
