package cacheguard.http.server;

import io.quarkus.vertx.VertxOptionsCustomizer;
import io.vertx.core.VertxOptions;
import jakarta.inject.Singleton;
import java.util.OptionalInt;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Quarkus starts two event loops even on one core, where each waits out the other's time slice. */
@Singleton
class EventLoopCount implements VertxOptionsCustomizer {

    private final boolean configured;

    EventLoopCount(@ConfigProperty(name = "quarkus.vertx.event-loops-pool-size") OptionalInt size) {
        this.configured = size.isPresent();
    }

    @Override
    public void accept(VertxOptions options) {
        if (!configured && Runtime.getRuntime().availableProcessors() == 1) {
            options.setEventLoopPoolSize(1);
        }
    }
}
