package cacheguard.cache.store;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import cacheguard.async.Time;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.avalanche.Jitter;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Domain;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import org.jspecify.annotations.Nullable;

/**
 * L1: the values that this process holds, bounded in bytes.
 *
 * <p>An expired copy stays until its room is needed, since it may yet have to stand in for the database.
 */
public final class L1Cache {

    /** The entry, its key, its deadlines and their headers. */
    private static final int OVERHEAD_BYTES = 300;

    private static final int DEPENDENCY_BYTES = 150;

    private final Domain domain;
    private final ChangeIndex index;
    private final Time time;
    private final Doorkeeper doorkeeper = new Doorkeeper();
    private final Cache<String, L1Copy> copies;
    private final Policy.Eviction<String, L1Copy> eviction;

    public L1Cache(Domain domain, ChangeIndex index, Time time) {
        this.index = index;
        this.domain = domain;
        this.time = time;
        this.copies = Caffeine.newBuilder()
                .maximumWeight(domain.policy().l1Size())
                .weigher((String key, L1Copy held) -> weigh(key, held.copy().document()))
                .executor(Runnable::run)
                .build();
        this.eviction = copies.policy().eviction().orElseThrow();
        domain.metrics().gauge("l1.entries", this::size);
        domain.metrics().gauge("l1.bytes", this::bytes);
        domain.metrics().gauge("l1.limit.bytes", () -> domain.policy().l1Size());
    }

    /** Returns the copy if it is usable, even if expired. */
    public @Nullable L1Copy get(String key, long minStamp) {
        L1Copy held = copies.getIfPresent(key);
        boolean usable = held != null
                && held.copy().stamp()
                        >= Math.max(minStamp, index.lastChange(held.copy().dependencies()));
        return usable && domain.policy().l1() ? held : null;
    }

    /**
     * Whether a value that Redis holds too is worth keeping here. A full L1 takes a new key on its second read: Caffeine
     * would soon drop the one-off reads of a crawl, but only after the garbage collector had paid for moving them.
     */
    public boolean wants(String key, Document document) {
        return doorkeeper.recognises(key)
                || bytes() + weigh(key, document) <= domain.policy().l1Size()
                || copies.asMap().containsKey(key);
    }

    /** Counts as a first read. */
    public void expect(String key) {
        doorkeeper.recognises(key);
    }

    public void put(String key, Copy copy) {
        CachePolicy policy = domain.policy();
        if (!policy.l1()) {
            return;
        }
        long freshFor = copy.freshUntil() - time.millis();
        long ttl = Jitter.millis(policy.l1Ttl(), policy);
        long now = time.nanos();
        L1Copy local = new L1Copy(
                copy.from(Source.L1),
                now + MILLISECONDS.toNanos(freshFor),
                now + MILLISECONDS.toNanos(policy.logicalExpiry() ? ttl : Math.min(ttl, freshFor)));
        copies.asMap().merge(key, local, L1Copy::orNewer);
    }

    /** Only frees memory: the stamp rule has already made the copy unusable. */
    public void remove(String key) {
        copies.invalidate(key);
    }

    /** For operators: the copy even if it is outdated, without counting as a read. */
    public @Nullable Copy inspect(String key) {
        L1Copy held = copies.policy().getIfPresentQuietly(key);
        return held == null ? null : held.copy();
    }

    /** Follows a change of policy. */
    public void resize() {
        eviction.setMaximum(domain.policy().l1Size());
    }

    public long size() {
        return copies.estimatedSize();
    }

    public long bytes() {
        return eviction.weightedSize().orElse(0);
    }

    /** About what an entry takes on the heap. */
    public static int weigh(String key, @Nullable Document document) {
        return OVERHEAD_BYTES
                + key.length()
                + (document == null
                        ? 0
                        : document.json().length
                                + DEPENDENCY_BYTES * document.dependencies().size());
    }
}
