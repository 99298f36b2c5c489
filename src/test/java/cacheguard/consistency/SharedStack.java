package cacheguard.consistency;

import static cacheguard.tested.Tested.CROWDED;

import cacheguard.Service;
import cacheguard.support.RedisServer;
import cacheguard.support.Stack;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.StoreScope;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives tests the one {@link Stack} and standalone {@link RedisServer} that they share, since starting them is slow. */
final class SharedStack implements ParameterResolver {

    /** The crowded key expires often enough to watch. */
    static final long CROWDED_TTL_MILLIS = 1500;

    private static final Map<String, String> SETTINGS = Map.of(
            Service.NAME + ".caches." + CROWDED.domain() + ".l2-ttl",
            CROWDED_TTL_MILLIS + "ms",
            Service.NAME + ".caches." + CROWDED.domain() + ".jitter",
            "0");

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Stack.class || type == RedisServer.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        // JUnit closes these after the last test. The root store would not do: with two forks, each class has its own.
        ExtensionContext.Store store =
                context.getStore(StoreScope.LAUNCHER_SESSION, Namespace.create(SharedStack.class));
        RedisServer redis = store.computeIfAbsent(RedisServer.class, type -> RedisServer.started(), RedisServer.class);
        store.computeIfAbsent(Stack.class, type -> new Stack(redis.uri(), SETTINGS));
        return store.get(parameter.getParameter().getType());
    }
}
