package cacheguard.cache.metrics;

import java.util.concurrent.ThreadLocalRandom;

/** Picks a few hundred events a second at random: all of them while there are few, and ever fewer as they grow. */
public final class Sampler {

    private static final int WANTED_PER_SECOND = 256;

    /** One less than a power of two. */
    private volatile int mask;

    public boolean picks() {
        return (ThreadLocalRandom.current().nextInt() & mask) == 0;
    }

    /** How many events a picked one stands for. */
    public int weight() {
        return mask + 1;
    }

    /** Call this once a second with the number of events in it. */
    public void adapt(long events) {
        mask = Integer.highestOneBit((int) Math.max(1, events / WANTED_PER_SECOND)) - 1;
    }
}
