package cacheguard.cache.metrics;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Estimates how often each key occurs, in constant memory. Offering one allocates nothing and takes no lock. */
public final class KeySampler {

    private static final int SLOTS = 2048;

    private final Sampler sampler = new Sampler();
    private final AtomicReferenceArray<String> ring = new AtomicReferenceArray<>(SLOTS);
    private final AtomicInteger picked = new AtomicInteger();

    public void offer(String key) {
        if (picks()) {
            add(key);
        }
    }

    /** With {@link #add}, for a key that costs something to work out. */
    public boolean picks() {
        return sampler.picks();
    }

    public void add(String key) {
        ring.lazySet(picked.getAndIncrement() & (SLOTS - 1), key);
    }

    /** Returns what was offered since the last call, which should be about a second ago. One caller at a time. */
    public Tally drain() {
        int samples = picked.getAndSet(0);
        int kept = Math.min(samples, SLOTS);
        long total = (long) samples * sampler.weight();
        sampler.adapt(total);
        Map<String, Long> counts = new HashMap<>();
        for (int slot = 0; slot < kept; slot++) {
            String key = ring.getAndSet(slot, null);
            if (key != null) {
                counts.merge(key, 1L, Long::sum);
            }
        }
        counts.replaceAll((key, count) -> count * total / kept);
        return new Tally(total, counts);
    }
}
