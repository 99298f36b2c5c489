package cacheguard.cache.penetration;

import cacheguard.cache.coherence.Change;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.DomainChanges;
import cacheguard.cache.policy.Domain;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The Bloom filter in this process. It hears of each added key before that change is acknowledged, so it never rules
 * out a key that exists. While it is missing or outdated it rules out nothing.
 */
public final class LocalBloomFilter {

    private static final double SATURATED = 10;

    private record Bits(BloomFilter<CharSequence> keys, long capacity, FilterShape shape) {}

    private record Built(Bits bits, long stamp) {}

    private final Domain domain;
    private final DomainChanges changes;
    private final ChangeIndex index;
    private final KeyScanner scanner;
    private volatile @Nullable Built current;
    private volatile @Nullable Bits building;
    private final AtomicInteger requests = new AtomicInteger();

    public LocalBloomFilter(Domain domain, DomainChanges changes, ChangeIndex index, KeyScanner scanner) {
        this.domain = domain;
        this.changes = changes;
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

    /** Builds a new filter beside one that is missing, outdated, full or reconfigured. Blocks; one caller at a time. */
    public void maintain() {
        FilterShape shape = FilterShape.of(domain.policy());
        Built filter = usable();
        int requested = requests.get();
        if (!domain.policy().filter()) {
            current = null;
        } else if (requested > 0 || filter == null || fill() > 1 || !filter.bits.shape.equals(shape)) {
            rebuild(shape);
            requests.addAndGet(-requested);
        }
    }

    private void rebuild(FilterShape shape) {
        long capacity = shape.capacity(scanner.count(domain.name()));
        Bits bits = new Bits(
                BloomFilter.create(Funnels.unencodedCharsFunnel(), capacity, shape.rate(capacity)), capacity, shape);
        // Listen, stamp, scan, in that order: a key is then in the scan, or in a change that is yet to be heard.
        building = bits;
        try {
            long stamp = index.position();
            scanner.forEach(domain.name(), bits.keys::put);
            current = new Built(bits, stamp);
        } finally {
            building = null;
        }
    }

    private void add(Change change) {
        if (change.key() == null || !change.adds()) {
            return;
        }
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
