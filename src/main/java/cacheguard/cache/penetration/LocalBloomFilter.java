package cacheguard.cache.penetration;

import cacheguard.cache.coherence.Change;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.DomainChanges;
import cacheguard.cache.policy.Domain;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The Bloom filter in this process. It hears of each added key before that change is acknowledged, so it never rules
 * out a key that exists. While it is missing or outdated it rules out nothing.
 */
public final class LocalBloomFilter {

    private static final double SATURATED = 10;
    private static final long FEW_CHANGES = 500;

    private record Bits(BloomFilter<CharSequence> keys, long capacity, FilterShape shape) {}

    private record Built(Bits bits, long stamp) {}

    private final Domain domain;
    private final DomainChanges changes;
    private final ChangeIndex index;
    private final KeyScanner scanner;
    private volatile @Nullable Built current;
    private volatile @Nullable Bits building;
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicLong possibleRemovals = new AtomicLong();
    private final AtomicLong rowsTakenIn = new AtomicLong();

    public LocalBloomFilter(Domain domain, ChangeIndex index, KeyScanner scanner) {
        this.domain = domain;
        this.changes = index.follow(domain.name());
        this.index = index;
        this.scanner = scanner;
        changes.onChange(this::add);
        domain.metrics().gauge("filter.ready", () -> ready() ? 1 : 0);
        domain.metrics().gauge("filter.fill", this::fill);
    }

    public boolean rulesOut(String key) {
        Built filter = usable();
        return filter != null && !filter.bits.keys.mightContain(key);
    }

    public boolean ready() {
        return usable() != null;
    }

    /** The share of its capacity that is used. */
    public double fill() {
        Built filter = current;
        if (filter == null) {
            return 0;
        }
        BloomFilter<CharSequence> keys = filter.bits.keys;
        // Guava's estimate throws once every bit is set, which takes many times the capacity.
        return keys.expectedFpp() >= 1 ? SATURATED : (double) keys.approximateElementCount() / filter.bits.capacity;
    }

    /** Has {@link #maintain} build a new filter, which forgets deleted keys. The old one serves meanwhile. */
    public void rebuildSoon() {
        requests.incrementAndGet();
    }

    /** Builds a new filter beside one that is missing, outdated, full, worn or reconfigured. Blocks; one caller. */
    public void maintain() {
        FilterShape shape = FilterShape.of(domain.policy());
        Built filter = usable();
        int requested = requests.get();
        if (!domain.policy().filter()) {
            current = null;
        } else if (requested > 0 || filter == null || fill() > 1 || worn() || !filter.bits.shape.equals(shape)) {
            rebuild(shape);
            requests.addAndGet(-requested);
        }
    }

    /** A removed key passes until the next build. The log does not tell removals from updates, so a count does. */
    private boolean worn() {
        if (possibleRemovals.get() <= Math.max(FEW_CHANGES, rowsTakenIn.get() / 100)) {
            return false;
        }
        possibleRemovals.set(0);
        return scanner.count(domain.name()) < rowsTakenIn.get();
    }

    private void rebuild(FilterShape shape) {
        long rows = scanner.count(domain.name());
        long capacity = shape.capacity(rows);
        Bits bits = new Bits(
                BloomFilter.create(Funnels.unencodedCharsFunnel(), capacity, shape.rate(capacity)), capacity, shape);
        // Listen, stamp, scan, in that order: a key is then in the scan, or in a change that is yet to be heard.
        building = bits;
        try {
            long stamp = index.position();
            scanner.forEach(domain.name(), bits.keys::put);
            current = new Built(bits, stamp);
            rowsTakenIn.set(rows);
        } finally {
            building = null;
        }
    }

    private void add(Change change) {
        if (!change.adds()) {
            possibleRemovals.addAndGet(change.key() == null ? Integer.MAX_VALUE : 1);
        }
        if (change.key() == null || !change.adds()) {
            return;
        }
        rowsTakenIn.incrementAndGet();
        // The reverse of the order in which a build hands over, so that a filter in transit is not missed.
        Bits next = building;
        Built filter = current;
        if (next != null) {
            next.keys.put(change.key());
        }
        if (filter != null) {
            filter.bits.keys.put(change.key());
        }
    }

    private @Nullable Built usable() {
        Built filter = current;
        return filter != null
                        && filter.stamp >= changes.lastWholeAddition()
                        && domain.policy().filter()
                ? filter
                : null;
    }
}
