package cacheguard.cache.metrics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one cache did on this instance over some seconds.
 *
 * @param found reads answered with a value
 * @param absent reads answered with "no such key"
 * @param misses reads that needed the database for a value, or failed. Each counts, even if they shared one load
 * @param loads keys asked of the loader
 * @param foundInDatabase the reads among {@code found} that needed the database
 */
public record Activity(
        Tally found, Tally absent, Tally misses, Tally loads, long foundInDatabase, Map<CacheEvent, Long> events) {

    public static final Activity NONE = new Activity(Tally.EMPTY, Tally.EMPTY, Tally.EMPTY, Tally.EMPTY, 0, Map.of());

    public static Activity sum(List<Activity> slices) {
        return slices.stream().reduce(NONE, Activity::plus);
    }

    public long count(CacheEvent event) {
        return events.getOrDefault(event, 0L);
    }

    Activity trimmed(int keys) {
        return new Activity(
                found.trimmed(keys),
                absent.trimmed(keys),
                misses.trimmed(keys),
                loads.trimmed(keys),
                foundInDatabase,
                events);
    }

    public Activity plus(Activity other) {
        Map<CacheEvent, Long> sum = new HashMap<>(events);
        other.events.forEach((event, count) -> sum.merge(event, count, Long::sum));
        return new Activity(
                found.plus(other.found),
                absent.plus(other.absent),
                misses.plus(other.misses),
                loads.plus(other.loads),
                foundInDatabase + other.foundInDatabase,
                sum);
    }
}
