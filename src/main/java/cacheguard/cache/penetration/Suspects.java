package cacheguard.cache.penetration;

import cacheguard.cache.metrics.KeySampler;
import cacheguard.cache.metrics.Tally;
import cacheguard.cache.metrics.Window;

/** Which clients read keys that do not exist, on this instance in the last seconds. */
public final class Suspects {

    private static final int CLIENTS_PER_SLICE = 100;

    private final KeySampler sampler = new KeySampler();
    private final Window<Tally> window = new Window<>();

    public KeySampler sampler() {
        return sampler;
    }

    /** Ends the current slice, and returns the window. Called each second. */
    public synchronized Tally slice(long nanos) {
        return window.add(nanos, sampler.drain().trimmed(CLIENTS_PER_SLICE)).stream()
                .reduce(Tally.EMPTY, Tally::plus);
    }
}
