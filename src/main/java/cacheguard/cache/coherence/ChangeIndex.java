package cacheguard.cache.coherence;

import cacheguard.cache.Dependency;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;

/** What this instance knows of the change log, in constant memory. One thread applies changes; any may read. */
@Singleton
public class ChangeIndex {

    private final AtomicLongArray slots;
    private final Map<String, DomainChanges> domains = new ConcurrentHashMap<>();
    private volatile long position;

    public ChangeIndex(SyncConfig config) {
        this.slots = new AtomicLongArray(config.slots());
    }

    /** Starts to follow a domain. Changes applied earlier count as one change to all of it. */
    public synchronized DomainChanges follow(String domain) {
        return domains.computeIfAbsent(domain, name -> new DomainChanges(name, slots, position));
    }

    /** The stamp for a read that is about to begin: every change up to here is committed, so the read will see it. */
    public long position() {
        return position;
    }

    /** The last change to any of these keys, or 0 if there are none. */
    public long lastChange(List<Dependency> keys) {
        long last = 0;
        for (int i = 0; i < keys.size(); i++) {
            DomainChanges changes = domains.get(keys.get(i).domain());
            // Another release may know a domain that this one does not.
            last = Math.max(
                    last,
                    changes == null ? position : changes.lastChange(keys.get(i).key()));
        }
        return last;
    }

    /** Refuses a dependency whose changes would never show here. */
    public void requireFollowed(Dependency dependency) {
        if (!domains.containsKey(dependency.domain())) {
            throw new IllegalStateException("A value cannot depend on '" + dependency.domain()
                    + "', which is cache-aside or no domain at all. Name a domain of another strategy.");
        }
    }

    /** Runs while no changes are being applied, so listeners have heard either all of a batch or none. Must be quick. */
    public synchronized <T> T betweenBatches(Supplier<T> work) {
        return work.get();
    }

    public synchronized void apply(List<Change> changes) {
        for (Change change : changes) {
            // First, so that a load which this change causes is stamped high enough to be usable.
            position = change.position();
            domains.forEach((name, domain) -> {
                if (change.concerns(name)) {
                    domain.apply(change);
                }
            });
        }
    }
}
