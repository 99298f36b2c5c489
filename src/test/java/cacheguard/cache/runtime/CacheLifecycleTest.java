package cacheguard.cache.runtime;

import static cacheguard.support.Eventually.eventually;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The caches' background work. */
@QuarkusTest
class CacheLifecycleTest {

    @Inject
    CacheLifecycle lifecycle;

    @Test
    void anErrorInAChoreDoesNotReachTheExecutorThatRepeatsIt() {
        AtomicBoolean ran = new AtomicBoolean();

        // Chores rest while the database is away, as it may be after another test.
        eventually("the chore has run").until(() -> {
            lifecycle.forEach("overflow the stack for", cache -> {
                ran.set(true);
                throw new StackOverflowError();
            });
            return ran.get();
        });
    }
}
