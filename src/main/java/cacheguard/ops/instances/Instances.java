package cacheguard.ops.instances;

import cacheguard.async.Time;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.ops.instances.Diagnosis.Instance;
import cacheguard.ops.settings.SettingsFollower;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Finds out what every instance has to say, when an operator asks. */
@Singleton
public class Instances {

    /** What the database answered, and when it was asked. */
    private record Reading(List<ReportStore.Row> rows, long nanos) {}

    /** An older report no longer says how its instance is now. */
    private static final Duration FRESH = Duration.ofSeconds(5);

    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final CacheAdmin caches;
    private final Reporter reporter;
    private final ReportStore store;
    private final SettingsFollower settings;
    private final Time time;

    private volatile Reading last = new Reading(List.of(), 0);

    Instances(CacheAdmin caches, Reporter reporter, ReportStore store, SettingsFollower settings, Time time) {
        this.caches = caches;
        this.reporter = reporter;
        this.store = store;
        this.settings = settings;
        this.time = time;
    }

    /** Blocks for a second at most, and never fails: without the database, the others' figures go missing. */
    public Survey survey() {
        CacheAdmin.Sync sync = caches.sync();
        Reading reading = sync.databaseReachable() ? read(sync.instance()) : last;
        Duration since = Duration.ofNanos(time.nanos() - reading.nanos);
        Map<UUID, Instance> missing = new HashMap<>();
        sync.others().forEach(other -> missing.put(other, Instance.missing(other, null)));
        List<InstanceReport> current = new ArrayList<>(List.of(reporter.report()));
        for (ReportStore.Row row : reading.rows) {
            Duration age = row.age().plus(since);
            InstanceReport report = row.report();
            if (report != null && age.compareTo(FRESH) < 0) {
                current.add(report);
                missing.remove(row.instance());
            } else if (age.compareTo(ReportStore.REMEMBERED) < 0) {
                missing.put(row.instance(), Instance.missing(row.instance(), report));
            }
        }
        return new Survey(
                current, List.copyOf(missing.values()), settings.recentChanges(), Instant.ofEpochMilli(time.millis()));
    }

    private Reading read(UUID own) {
        long askedAt = time.nanos();
        return store.othersThan(own)
                .thenApply(rows -> last = new Reading(rows, askedAt))
                .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(failure -> last)
                .join();
    }
}
