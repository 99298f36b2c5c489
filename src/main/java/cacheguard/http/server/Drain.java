package cacheguard.http.server;

import cacheguard.async.Time;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.shutdown.ShutdownConfig;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * Drops new requests once the shutdown delay is over, unread and unanswered, so that a proxy can safely repeat them.
 *
 * <p>Quarkus waits for requests under way, but goes on taking new ones. Behind a proxy that does not watch readiness
 * that wait might never end, and the last requests would be cut off half done.
 */
@Singleton
class Drain {

    /** HTTP/2's code for "nothing was processed". Under HTTP/1.1 a reset closes the connection. */
    private static final long REFUSED_STREAM = 7;

    void begin(@Observes ShutdownDelayInitiatedEvent event, Router router, ShutdownConfig config, Time time) {
        long closesAt = time.nanos() + config.delay().orElse(Duration.ZERO).toNanos();
        router.route().order(Integer.MIN_VALUE).handler(context -> {
            if (time.nanos() - closesAt < 0) {
                context.next();
            } else {
                context.response().reset(REFUSED_STREAM);
            }
        });
    }
}
