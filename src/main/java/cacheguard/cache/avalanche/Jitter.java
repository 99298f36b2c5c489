package cacheguard.cache.avalanche;

import cacheguard.cache.policy.CachePolicy;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Spreads the expiry of copies that were loaded together. It only shortens, so each TTL stays an upper bound. */
public final class Jitter {

    private Jitter() {}

    public static long millis(Duration ttl, CachePolicy policy) {
        double share = 1 - policy.jitter() * ThreadLocalRandom.current().nextDouble();
        return Math.max(1, (long) (ttl.toMillis() * share));
    }
}
