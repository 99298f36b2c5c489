package cacheguard.cache.coherence;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;

/**
 * When the keys of one domain last changed. A copy is usable if its stamp is at least {@link #lastChange}.
 *
 * <p>Keys share slots by hash, so a position may be too high, which costs a reload. It is never too low.
 */
public final class DomainChanges {

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final long seed;
    private final AtomicLongArray slots;
    private final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();
    private volatile long lastWholeChange;
    private volatile long lastWholeAddition;
    private volatile long lastAddition;

    DomainChanges(String domain, AtomicLongArray slots, long position) {
        this.seed = (long) domain.hashCode() << Integer.SIZE;
        this.slots = slots;
        this.lastWholeChange = position;
        this.lastWholeAddition = position;
        this.lastAddition = position;
    }

    public long lastChange(String key) {
        return Math.max(slots.get(slot(key)), lastWholeChange);
    }

    /** The last change that outdated every copy. */
    public long lastWholeChange() {
        return lastWholeChange;
    }

    /** The last change that may have added keys without naming them. It outdates every older filter. */
    public long lastWholeAddition() {
        return lastWholeAddition;
    }

    /** The last change that may have added this key. A filter with at least this stamp may rule it out. */
    public long lastAddition(String key) {
        return Math.max(Math.min(slots.get(slot(key)), lastAddition), lastWholeAddition);
    }

    /** The listener runs on the sync thread, before the change is acknowledged, and must be quick. */
    public void onChange(Consumer<Change> listener) {
        listeners.add(listener);
    }

    void apply(Change change) {
        String key = change.key();
        if (change.adds()) {
            lastAddition = change.position();
        }
        if (key == null && change.adds()) {
            lastWholeAddition = change.position();
        }
        // Filters first: whoever sees the change below must not be told that its key is absent.
        listeners.forEach(listener -> listener.accept(change));
        if (key != null) {
            slots.set(slot(key), change.position());
        } else {
            lastWholeChange = change.position();
        }
    }

    private int slot(String key) {
        long mixed = ((seed + key.hashCode()) * GOLDEN_RATIO) >>> Integer.SIZE;
        return (int) ((mixed * slots.length()) >>> Integer.SIZE);
    }
}
