package cacheguard.cache.probe;

import static cacheguard.support.Eventually.eventually;

import cacheguard.Service;
import cacheguard.async.Time;
import cacheguard.cache.CacheLoader;
import cacheguard.cache.Documents;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.CachesConfig;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.strategy.Infrastructure;
import cacheguard.cache.strategy.ShortLivedCache;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.database.DatabaseGuard;
import cacheguard.support.SharedServers;
import cacheguard.support.Sql;
import cacheguard.support.Unchecked;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.runtime.configuration.DurationConverter;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import io.smallrye.config.SmallRyeConfigBuilder;
import jakarta.inject.Inject;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeEach;

/** Builds caches of the probe table on the running application's sync and Redis link, with a clock moved by hand. */
public abstract class ProbeFixture {

    @Inject
    protected Infrastructure application;

    @Inject
    DatabaseGuard origin;

    @Inject
    Documents documents;

    protected String key;
    private final AtomicLong skewNanos = new AtomicLong();
    protected final Time clock = new Time() {
        @Override
        public long nanos() {
            return super.nanos() + skewNanos.get();
        }

        @Override
        public long millis() {
            return super.millis() + skewNanos.get() / 1_000_000;
        }
    };

    @BeforeEach
    void pickKey() {
        key = UUID.randomUUID().toString();
        skewNanos.set(0);
        application.index().follow("probe");
        eventually("Redis is in use").until(application.redis()::available);
    }

    /** Settings are written {@code name=value}, as in a domain's block. */
    protected Probe<StampedCache> stamped(String... settings) {
        return probe(settings, (domain, loader) -> new StampedCache(domain, loader, onTestClock()));
    }

    protected Probe<ShortLivedCache> shortLived(String... settings) {
        return probe(settings, (domain, loader) -> new ShortLivedCache(domain, loader, onTestClock()));
    }

    protected BatchedLoader batched(CacheLoader<?> loader, Domain domain, Executor trips) {
        return new BatchedLoader(loader, documents, domain.metrics(), origin, trips);
    }

    protected void pass(Duration time) {
        skewNanos.addAndGet(time.toNanos());
    }

    /** Commits the value, and returns when a write through the API would be answered. */
    protected void write(String id, String value) {
        commit(id, value);
        awaitSync();
    }

    protected void commit(String id, String value) {
        Sql.shared()
                .execute(
                        "insert into probe values (?, ?) on conflict (id) do update set value = excluded.value",
                        id,
                        value);
    }

    protected void awaitSync() {
        application.coherence().renewLease().join();
    }

    /** Returns once Redis has run all that the caches have sent it so far. */
    protected void awaitRedis() {
        eventually("the key is unlocked")
                .until(() ->
                        redis("EXISTS", application.keys().lock("probe", key)).equals("0"));
        application.redis().get(redisKey()).join();
    }

    protected String redisKey() {
        return application.keys().copy("probe", key);
    }

    protected static String redis(String... command) {
        return SharedServers.redis().command(command);
    }

    private <C extends GuardedCache> Probe<C> probe(String[] settings, BiFunction<Domain, BatchedLoader, C> create) {
        Domain domain = new Domain("probe", policy(settings), new CacheMetrics("probe", new SimpleMeterRegistry()));
        ProbeLoader loader = new ProbeLoader();
        return new Probe<>(create.apply(domain, batched(loader, domain, application.loop())), loader, domain);
    }

    private static CachePolicy policy(String[] settings) {
        SmallRyeConfigBuilder config = new SmallRyeConfigBuilder()
                .withConverter(Duration.class, 200, new DurationConverter())
                .withConverter(MemorySize.class, 200, new MemorySizeConverter())
                .withMapping(CachesConfig.class);
        for (String setting : settings) {
            config.withDefaultValue(Service.NAME + ".caches.probe." + setting.split("=")[0], setting.split("=")[1]);
        }
        return CachePolicy.of(
                config.build().getConfigMapping(CachesConfig.class).domains().get("probe"));
    }

    private Infrastructure onTestClock() {
        RecordComponent[] parts = Infrastructure.class.getRecordComponents();
        Object[] values = Arrays.stream(parts)
                .map(part -> part.getType() == Time.class
                        ? clock
                        : Unchecked.get(() -> part.getAccessor().invoke(application)))
                .toArray();
        return (Infrastructure) Unchecked.get(() -> Infrastructure.class.getConstructors()[0].newInstance(values));
    }
}
