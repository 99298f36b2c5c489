package cacheguard.ops.instances;

import static java.util.Objects.requireNonNull;

import cacheguard.async.Time;
import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.Tally;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.http.server.RequestMetrics;
import cacheguard.ops.diagnosis.LocalDiagnosis;
import cacheguard.redis.RedisLink;
import com.google.common.collect.Maps;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.net.HostName;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Puts together this instance's report, and leaves it for the others each second. No shopper's request does any of it. */
@Singleton
class Reporter {

    private static final Logger LOG = Logger.getLogger(Reporter.class);
    private static final int CLIENTS = 100;

    private final CacheAdmin caches;
    private final LocalDiagnosis diagnosis;
    private final RequestMetrics requests;
    private final RedisLink redis;
    private final ReportStore store;
    private final Time time;
    private final Instant startedAt;
    private final Map<String, ReadHistory> histories;

    private volatile Map<String, Long> notFound = Map.of();
    private volatile Map<String, Long> emptyLoads = Map.of();
    private @Nullable CompletableFuture<Integer> writing;
    private boolean stopped;

    Reporter(
            CacheAdmin caches,
            LocalDiagnosis diagnosis,
            RequestMetrics requests,
            RedisLink redis,
            ReportStore store,
            Time time) {
        this.caches = caches;
        this.diagnosis = diagnosis;
        this.requests = requests;
        this.redis = redis;
        this.store = store;
        this.time = time;
        this.startedAt = Instant.ofEpochMilli(time.millis());
        this.histories = Maps.toMap(caches.domains(), name -> new ReadHistory(startedAt.getEpochSecond()));
    }

    InstanceReport report() {
        CacheAdmin.Sync sync = caches.sync();
        return new InstanceReport(
                sync.instance(),
                HostName.getHostName(),
                startedAt,
                sync.databaseReachable(),
                redis.available(),
                diagnosis.findings(),
                notFound,
                emptyLoads,
                Maps.toMap(histories.keySet(), this::figures));
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    synchronized void tick() {
        // The scheduler ticks on the full second, give or take a little.
        long second = Math.round(time.millis() / 1e3);
        histories.forEach((name, history) -> history.record(second, Counts.sinceTheStart(caches.state(name))));
        notFound = worst(requests.notFound().slice(time.nanos()));
        emptyLoads = worst(caches.emptyLoadsByClient());
        if (stopped || !caches.sync().databaseReachable() || (writing != null && !writing.isDone())) {
            return;
        }
        InstanceReport report = report();
        // The first one clears up after the instances that crashed.
        writing = quietly(
                writing == null
                        ? store.remove(report.instance()).thenCompose(removed -> store.save(report))
                        : store.save(report));
    }

    /** An instance that was stopped is not missing. */
    synchronized void stop(@Observes ShutdownEvent event) {
        stopped = true;
        if (writing != null) {
            quietly(writing.thenCompose(saved -> store.remove(caches.sync().instance()))
                            .orTimeout(1, TimeUnit.SECONDS))
                    .join();
        }
    }

    private InstanceReport.Figures figures(String cache) {
        Activity activity = Activity.sum(caches.activity(cache));
        return new InstanceReport.Figures(
                InstanceReport.top(activity.found().plus(activity.absent()), HotKey.RANKED).stream()
                        .map(key -> HotKey.of(key, activity))
                        .toList(),
                requireNonNull(histories.get(cache)).seconds());
    }

    private static Map<String, Long> worst(Tally clients) {
        return Maps.toMap(InstanceReport.top(clients, CLIENTS), clients::of);
    }

    private static CompletableFuture<Integer> quietly(CompletableFuture<Integer> statement) {
        return statement.exceptionally(failure -> {
            LOG.debug("The other instances will say that this one's figures are missing", failure);
            return 0;
        });
    }
}
