package cacheguard.ops.diagnosis;

import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.metrics.Window;
import cacheguard.cache.policy.Defence;
import cacheguard.cache.policy.Protocol;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Asks two questions of one cache: do the keys exist, and is it one key or many? */
final class CacheRules {

    /** Absent keys beyond this share of the reads are no longer stray links. */
    private static final double ABSENT_SHARE = 0.2;

    /** An attack is absorbed while less than this share of it reaches the database. */
    private static final double LEAK = 0.1;

    /** Below this share of the misses, a key's count may be the noise of sampling. */
    private static final double HOT_SHARE = 0.02;

    /** Readers who share one load are routine on a busy key, until there are this many times the least that counts. */
    private static final int CROWD = 5;

    /** The share of one second's reads that must miss for it to be a wave, and not the long tail. */
    private static final double WAVE_SHARE = 0.25;

    private static final List<Defence> AGAINST_PENETRATION =
            List.of(Defence.FILTER, Defence.SHARED_FILTER, Defence.NULL_MARKERS, Defence.CLIENT_LIMIT);
    private static final List<Defence> AGAINST_BREAKDOWN =
            List.of(Defence.L1, Defence.L2, Defence.SINGLE_FLIGHT, Defence.REBUILD_LOCK, Defence.LOGICAL_EXPIRY);
    private static final List<Defence> AGAINST_AVALANCHE =
            List.of(Defence.L1, Defence.L2, Defence.JITTER, Defence.LOGICAL_EXPIRY, Defence.PRELOAD);

    private final CacheSymptoms cache;
    private final Activity window;
    private final long minReads;
    private final long hotKeyLoads;
    private final List<String> hotKeys;

    CacheRules(CacheSymptoms cache, DiagnosisConfig config) {
        this.cache = cache;
        this.window = Activity.sum(cache.slices());
        this.minReads = (long) config.minRate() * Window.SECONDS;
        this.hotKeyLoads = (long) config.hotKeyLoads() * Window.SECONDS;
        double hot = Math.max(minReads / 2.0, HOT_SHARE * window.misses().total());
        this.hotKeys = window.misses().counts().keySet().stream()
                .filter(key -> window.misses().of(key) >= hot)
                .toList();
    }

    Optional<Finding> penetration() {
        long limited = window.count(CacheEvent.LIMITED_READS);
        long absent = window.absent().total() + limited;
        long reads = absent + window.found().total();
        long emptyLoads = window.count(CacheEvent.EMPTY_LOADS);
        if (emptyLoads < minReads && (absent < minReads || absent < ABSENT_SHARE * reads)) {
            return Optional.empty();
        }
        boolean absorbed = emptyLoads < LEAK * absent;
        List<String> evidence = List.of(
                absent + " of " + reads + " reads were of keys that do not exist.",
                emptyLoads + " loads found nothing, and the client limit or a block refused " + limited + " reads.");
        Stream<String> actions = Stream.of(
                absorbed
                        ? "The defences are holding."
                        : "Check the filter in GET " + cache.path() + ", and rebuild it if it is not ready or is full.",
                "See who is asking in GET /admin/clients, and stop them with PUT /admin/clients/{client}/block.");
        return finding(Verdict.PENETRATION, absorbed, evidence, actions, AGAINST_PENETRATION);
    }

    Optional<Finding> breakdown() {
        Optional<String> hottest = hotKeys.stream().max(Comparator.comparingLong(window.misses()::of));
        // A short-lived key is loaded after every write, by design.
        if (hottest.isEmpty()
                || (cache.protocol() == Protocol.SHORT_LIVED
                        && !cache.turnedOff().contains(Defence.L2))) {
            return Optional.empty();
        }
        String key = hottest.get();
        long misses = window.misses().of(key);
        long loads = window.loads().of(key);
        boolean absorbed = loads < hotKeyLoads;
        if (absorbed && misses < CROWD * minReads) {
            return Optional.empty();
        }
        List<String> evidence = List.of(
                "Key " + key + " had " + misses + " of " + window.misses().total() + " misses, and was loaded " + loads
                        + " times.",
                window.count(CacheEvent.LOCK_WAITS) + " reads waited for another instance's load, and "
                        + window.count(CacheEvent.LOCK_TIMEOUTS) + " of them gave up.");
        Stream<String> actions = Stream.of(
                absorbed
                        ? "The defences are holding: readers share their loads."
                        : "Look for a writer that keeps changing the key, and for TTLs that are too short.",
                "See the other keys in GET " + cache.path() + "/hot-keys.");
        return finding(Verdict.BREAKDOWN, absorbed, evidence, actions, AGAINST_BREAKDOWN);
    }

    /** Most reads of a short-lived domain's long tail miss, so its misses say nothing. */
    Optional<Finding> avalanche() {
        if (cache.protocol() == Protocol.SHORT_LIVED) {
            return Optional.empty();
        }
        boolean missing = isWave(this::spreadMisses);
        if (!missing && !isWave(slice -> slice.count(CacheEvent.REFRESHES))) {
            return Optional.empty();
        }
        List<String> evidence = List.of(
                spreadMisses(window) + " of " + window.found().total()
                        + " values were read from the database, over many keys.",
                window.count(CacheEvent.REFRESHES) + " were refreshed in the background, and "
                        + window.count(CacheEvent.FAILED_READS) + " reads failed.",
                "The database got " + window.count(CacheEvent.LOADS) + " queries for "
                        + window.count(CacheEvent.LOADED_KEYS) + " keys.");
        Stream<String> actions = Stream.of(
                missing
                        ? "Refill the cache with POST " + cache.path() + "/preload."
                        : "The defences are holding: old copies are served while they are refreshed.",
                "Look for the cause: a flush or a policy among the recent changes, an import, or evictions in Redis.");
        return finding(Verdict.AVALANCHE, !missing, evidence, actions, AGAINST_AVALANCHE);
    }

    /** The change log leaves no room for a copy that differs from the database, so one is a mistake in the service. */
    Optional<Finding> mismatch() {
        long mismatches = window.count(CacheEvent.MISMATCHES);
        if (mismatches == 0) {
            return Optional.empty();
        }
        List<String> evidence = List.of(mismatches + " of " + window.count(CacheEvent.RECONCILED_KEYS)
                + " keys that were compared had a copy that differed from the database.");
        Stream<String> actions = Stream.of(
                "Look for a table that the loader reads and does not declare, and call cache_track for it.",
                "Until then, drop the wrong copies with POST " + cache.path() + "/flush.");
        return finding(Verdict.MISMATCH, false, evidence, actions, List.of());
    }

    /** A wave may pass within a second, which the whole window would dilute. */
    private boolean isWave(ToLongFunction<Activity> count) {
        long inWaves = cache.slices().stream()
                .filter(slice ->
                        count.applyAsLong(slice) >= WAVE_SHARE * slice.found().total())
                .mapToLong(count)
                .sum();
        return inWaves >= minReads;
    }

    /** The misses that no hot key accounts for. They go by shares, since the hot keys' counts are estimates. */
    private long spreadMisses(Activity activity) {
        double hot = hotKeys.stream().mapToLong(activity.misses()::of).sum();
        return Math.round(activity.foundInDatabase()
                * (1 - hot / Math.max(1, activity.misses().total())));
    }

    private Optional<Finding> finding(
            Verdict verdict, boolean absorbed, List<String> evidence, Stream<String> actions, List<Defence> defences) {
        return Optional.of(new Finding(
                verdict,
                cache.name(),
                absorbed,
                evidence,
                Stream.concat(cache.restore(defences), actions).toList()));
    }
}
