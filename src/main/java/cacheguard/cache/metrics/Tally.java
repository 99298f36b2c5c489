package cacheguard.cache.metrics;

import static java.util.stream.Collectors.toMap;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How often keys occurred.
 *
 * @param total over all keys, also those that {@code counts} leaves out
 */
public record Tally(long total, Map<String, Long> counts) {

    public static final Tally EMPTY = new Tally(0, Map.of());

    public long of(String key) {
        return counts.getOrDefault(key, 0L);
    }

    long highest() {
        return counts.values().stream().max(Long::compare).orElse(0L);
    }

    /** The most frequent first. */
    public List<String> top(int limit) {
        return counts.keySet().stream()
                .sorted(Comparator.comparingLong(this::of).reversed())
                .limit(limit)
                .toList();
    }

    public Tally trimmed(int limit) {
        return new Tally(total, top(limit).stream().collect(toMap(key -> key, this::of)));
    }

    public Tally plus(Tally other) {
        Map<String, Long> sum = new HashMap<>(counts);
        other.counts.forEach((key, count) -> sum.merge(key, count, Long::sum));
        return new Tally(total + other.total, sum);
    }
}
