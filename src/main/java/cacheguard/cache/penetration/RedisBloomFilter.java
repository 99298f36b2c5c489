package cacheguard.cache.penetration;

import static java.util.stream.Collectors.groupingBy;

import cacheguard.async.Futures;
import cacheguard.cache.coherence.Change;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.DomainChanges;
import cacheguard.cache.policy.Domain;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Tokens;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The RedisBloom filter that instances share.
 *
 * <p>It follows the change log at its own pace, and writes never wait for it. That is safe because it is a copy like
 * any other: a shard rules a key out only if its stamp covers the last change that may have added that key.
 */
public final class RedisBloomFilter {

    /** What the last look at Redis showed. */
    public enum Status {
        OFF,
        /** The server has no {@code BF.*} commands, or the user may not run them. */
        UNSUPPORTED,
        MISSING,
        READY
    }

    private final Domain domain;
    private final DomainChanges changes;
    private final ChangeIndex index;
    private final KeyScanner scanner;
    private final RedisLink redis;
    private final RedisKeys keys;
    private final Shards live;
    private final AtomicInteger requests = new AtomicInteger();
    private volatile Status status = Status.MISSING;

    /** The shape last seen in place. Remembering it keeps instances with different settings from taking turns. */
    private @Nullable FilterShape ensured;

    public RedisBloomFilter(Domain domain, ChangeIndex index, KeyScanner scanner, RedisLink redis, RedisKeys keys) {
        this.domain = domain;
        this.changes = index.follow(domain.name());
        this.index = index;
        this.scanner = scanner;
        this.redis = redis;
        this.keys = keys;
        this.live = new Shards(domain.name(), "live", redis, keys);
        domain.metrics().gauge("shared.filter.ready", () -> status() == Status.READY ? 1 : 0);
    }

    /** Never fails: without an answer from Redis, the key is not ruled out. */
    public CompletableFuture<Boolean> rulesOut(String key) {
        if (!wanted() || status == Status.UNSUPPORTED) {
            return CompletableFuture.completedFuture(false);
        }
        return live.rulesOut(key, changes.lastAddition(key)).exceptionally(failure -> false);
    }

    public Status status() {
        if (!wanted()) {
            return Status.OFF;
        }
        return status == Status.READY && !redis.available() ? Status.MISSING : status;
    }

    /** Has {@link #maintain} build a new filter as soon as it gets the lock. The old one serves meanwhile. */
    public void rebuildSoon() {
        requests.incrementAndGet();
    }

    /** Brings the filter up to the log, or rebuilds it if it is lost, outdated, full or reconfigured. Blocks. */
    public void maintain() {
        if (!wanted() || !redis.available()) {
            return;
        }
        if (!redis.servesBloomFilters().join()) {
            status = Status.UNSUPPORTED;
            return;
        }
        List<Shards.State> states = Futures.all(
                        IntStream.range(0, Shards.COUNT).mapToObj(live::state).toList())
                .join();
        long oldest = states.stream().mapToLong(Shards.State::stamp).min().orElseThrow();
        boolean usable = oldest >= changes.lastWholeAddition() && catchUp(oldest);
        status = usable ? Status.READY : Status.MISSING;
        FilterShape shape = FilterShape.of(domain.policy());
        if (states.stream().allMatch(state -> state.shape().equals(shape.toString()))) {
            ensured = shape;
        }
        int requested = requests.get();
        boolean due = requested > 0
                || !usable
                || !shape.equals(ensured)
                || states.stream().anyMatch(Shards.State::full);
        if (due && rebuild(shape)) {
            requests.addAndGet(-requested);
            ensured = shape;
            status = Status.READY;
        }
    }

    private boolean rebuild(FilterShape shape) {
        Shards next = new Shards(domain.name(), Tokens.next(), redis, keys);
        return new RedisBloomFilterBuild(scanner, redis, keys.filterLock(domain.name()), next).run(shape, index, live);
    }

    /** Replays the log from a stamp. Returns false if that cannot make the filter whole. */
    private boolean catchUp(long stamp) {
        long target = index.position();
        long reached = stamp;
        while (reached < target) {
            List<Change> batch = scanner.changesAfter(reached);
            if (batch.isEmpty() || !add(reached, batch)) {
                return false;
            }
            reached = batch.get(batch.size() - 1).position();
        }
        return true;
    }

    private boolean add(long from, List<Change> batch) {
        List<Change> additions = batch.stream()
                .filter(change -> change.adds() && change.concerns(domain.name()))
                .toList();
        if (additions.stream().anyMatch(change -> change.key() == null)) {
            return false;
        }
        long to = batch.get(batch.size() - 1).position();
        Map<Integer, List<String>> byShard =
                additions.stream().map(Change::key).filter(Objects::nonNull).collect(groupingBy(Shards::of));
        return IntStream.range(0, Shards.COUNT)
                .allMatch(shard -> live.add(shard, from, to, byShard.getOrDefault(shard, List.of()))
                        .join());
    }

    private boolean wanted() {
        return domain.policy().sharedFilter() && domain.policy().l2();
    }
}
