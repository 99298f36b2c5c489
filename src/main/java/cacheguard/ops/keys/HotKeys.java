package cacheguard.ops.keys;

import static java.util.stream.Collectors.toMap;

import cacheguard.UnavailableException;
import cacheguard.async.Time;
import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.Window;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.cache.runtime.CacheState;
import cacheguard.redis.RedisConsole;
import cacheguard.redis.RedisKeys;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.quarkus.scheduler.Scheduled;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Ranks keys across instances. Each leaves its own ranking in a Redis hash, and the one that is asked adds them up. */
@Singleton
public record HotKeys(CacheAdmin caches, RedisConsole redis, RedisKeys names, Time time, ObjectMapper mapper) {

    /**
     * One key's estimated rates over the last 10 seconds.
     *
     * @param missesPerSecond reads that waited for the database, each counted even if they shared a load
     */
    @RegisterForReflection
    public record HotKey(String key, double readsPerSecond, double missesPerSecond, double loadsPerSecond) {

        static HotKey of(String key, Activity activity) {
            return new HotKey(
                    key,
                    Window.perSecond(
                            activity.found().of(key) + activity.absent().of(key)),
                    Window.perSecond(activity.misses().of(key)),
                    Window.perSecond(activity.loads().of(key)));
        }

        HotKey plus(HotKey other) {
            return new HotKey(
                    key,
                    readsPerSecond + other.readsPerSecond,
                    missesPerSecond + other.missesPerSecond,
                    loadsPerSecond + other.loadsPerSecond);
        }
    }

    /**
     * The most read keys of a cache.
     *
     * @param instances how many instances' reads it covers: only this one's while Redis is away
     */
    public record Ranking(List<HotKey> items, int instances) {}

    @RegisterForReflection
    record Report(long millis, List<HotKey> keys) {}

    private static final Logger LOG = Logger.getLogger(HotKeys.class);
    private static final int RANKED = 50;
    private static final Duration REPORT_LIFE = Duration.ofSeconds(Window.SECONDS);

    /** Blocks. */
    public Ranking rank(CacheState cache) {
        Report own = ownReport(Activity.sum(caches.activity(cache.name())));
        List<Report> others = reportsOfOthers(cache);
        List<HotKey> ranked = Stream.concat(Stream.of(own), others.stream())
                .flatMap(report -> report.keys.stream())
                .collect(toMap(HotKey::key, key -> key, HotKey::plus))
                .values()
                .stream()
                .sorted(Comparator.comparingDouble(HotKey::readsPerSecond).reversed())
                .limit(RANKED)
                .toList();
        return new Ranking(ranked, others.size() + 1);
    }

    @Scheduled(every = "2s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void share() {
        try {
            caches.states().forEach(this::share);
        } catch (UnavailableException away) {
            LOG.debug("The next ranking replaces the one that Redis did not take", away);
        }
    }

    private void share(CacheState cache) {
        Report report = ownReport(cache.recent());
        if (!report.keys.isEmpty()) {
            String hash = names.hotKeys(cache.name());
            redis.send(List.of(
                    Request.cmd(Command.HSET)
                            .arg(hash)
                            .arg(ownField())
                            .arg(mapper.valueToTree(report).toString()),
                    Request.cmd(Command.PEXPIRE).arg(hash).arg(REPORT_LIFE.toMillis())));
            // Reading them clears away the reports of instances that are gone.
            reportsOfOthers(cache);
        }
    }

    private Report ownReport(Activity activity) {
        List<HotKey> keys = activity.found().plus(activity.absent()).top(RANKED).stream()
                .map(key -> HotKey.of(key, activity))
                .toList();
        return new Report(time.millis(), keys);
    }

    private List<Report> reportsOfOthers(CacheState cache) {
        String hash = names.hotKeys(cache.name());
        List<Report> reports = new ArrayList<>();
        try {
            Response fields =
                    redis.send(List.of(Request.cmd(Command.HGETALL).arg(hash))).get(0);
            for (String field : fields.size() == 0 ? Set.<String>of() : fields.getKeys()) {
                Optional<Report> report = current(fields.get(field).toBytes());
                if (report.isEmpty()) {
                    redis.send(List.of(Request.cmd(Command.HDEL).arg(hash).arg(field)));
                } else if (!field.equals(ownField())) {
                    reports.add(report.get());
                }
            }
            return reports;
        } catch (UnavailableException away) {
            return List.of();
        }
    }

    private Optional<Report> current(byte[] json) {
        try {
            return Optional.ofNullable(mapper.readValue(json, Report.class))
                    .filter(report -> time.millis() - report.millis < REPORT_LIFE.toMillis());
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    private String ownField() {
        return caches.sync().instance().toString();
    }
}
