package cacheguard.cache.policy;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The bounds of one domain's policy, at start and at run time alike. Within them a policy can cost speed or load, but
 * never a right answer.
 *
 * @param configured the policy that the domain starts with
 * @param heapBytes the most memory that this process may use
 */
public record PolicyRules(Protocol protocol, CachePolicy configured, long heapBytes) {

    /** How old a short-lived domain's answer may be. */
    public static final Duration SHORT_LIFE = Duration.ofSeconds(1);

    /** What a null marker takes, and a key while a preload lists it. */
    private static final int KEY_BYTES = 200;

    private static final Duration SHORTEST = Duration.ofMillis(10);
    private static final Duration LONGEST = Duration.ofDays(7);

    /** A setting that is out of bounds. The cause continues the field's name. */
    public record Violation(String field, String cause) {}

    /** Returns the first setting that is out of bounds, if any. */
    public Optional<Violation> check(CachePolicy policy) {
        long mostPreloaded = Math.min(1_000_000, mostKeys(configured.preload()));
        return Stream.of(
                        within("l1Ttl", policy.l1Ttl(), SHORTEST, LONGEST),
                        within("l1Size", policy.l1Size(), 1024L, ceiling(configured.l1Size(), 4)),
                        within(
                                "l2Ttl",
                                policy.l2Ttl(),
                                SHORTEST,
                                protocol == Protocol.SHORT_LIVED ? SHORT_LIFE : LONGEST),
                        within("l2Retention", policy.l2Retention(), SHORTEST, LONGEST),
                        within("maxEntrySize", policy.maxEntrySize(), 64L, 8L << 20),
                        within("jitter", policy.jitter(), 0.0, 0.5),
                        within("lockWait", policy.lockWait(), Duration.ZERO, Duration.ofSeconds(3)),
                        within("expectedKeys", policy.expectedKeys(), 1L, 100_000_000L),
                        within("falsePositiveRate", policy.falsePositiveRate(), 1e-6, 0.5),
                        within("filterSize", policy.filterSize(), 1024L, ceiling(configured.filterSize(), 8)),
                        within("nullTtl", policy.nullTtl(), SHORTEST, LONGEST),
                        within("nullMaxTtl", policy.nullMaxTtl(), SHORTEST, LONGEST),
                        within("nullLimit", (long) policy.nullLimit(), 1L, mostKeys(configured.nullLimit())),
                        within("preload", (long) policy.preload(), 0L, mostPreloaded),
                        staleness(policy))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private long mostKeys(long configuredKeys) {
        return ceiling(configuredKeys * KEY_BYTES, 8) / KEY_BYTES;
    }

    /** The configuration may take half of the heap. Operators get less: their change also outlives the restart after it. */
    private long ceiling(long configuredBytes, int partOfHeap) {
        return Math.min(heapBytes / 2, Math.max(configuredBytes, heapBytes / partOfHeap));
    }

    /** Whether callers can live with a stale answer is the application's decision, not one to take in an incident. */
    private Optional<Violation> staleness(CachePolicy policy) {
        if (policy.serveStale() && protocol == Protocol.SHORT_LIVED) {
            return Optional.of(new Violation("serveStale", "must be false for a short-lived domain"));
        }
        if (policy.serveStale() && !configured.serveStale()) {
            return Optional.of(new Violation("serveStale", "must be false, as it is in this domain's configuration"));
        }
        return Optional.empty();
    }

    private static <T extends Comparable<T>> Optional<Violation> within(String field, T value, T least, T most) {
        return value.compareTo(least) < 0 || value.compareTo(most) > 0
                ? Optional.of(new Violation(field, "must be between " + least + " and " + most))
                : Optional.empty();
    }
}
