package cacheguard.async;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.runtime.ShutdownEvent;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class EventLoopTest {

    @Test
    void nothingRepeatsBetweenTheShutdownAndTheEndOfVertx() {
        Vertx vertx = Vertx.vertx();
        try {
            EventLoop loop = new EventLoop(vertx);
            AtomicInteger runs = new AtomicInteger();
            loop.every(Duration.ofMillis(1), runs::incrementAndGet);
            eventually("it repeats").until(() -> runs.get() > 1);

            loop.stop(new ShutdownEvent());
            int atShutdown = runs.get();
            loop.after(Duration.ofMillis(20)).join();

            assertThat(runs).hasValue(atShutdown);
        } finally {
            vertx.close();
        }
    }
}
