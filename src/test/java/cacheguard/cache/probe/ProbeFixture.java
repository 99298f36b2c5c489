package cacheguard.cache.probe;

import static cacheguard.support.Eventually.eventually;

import cacheguard.Service;
import cacheguard.async.Time;
import cacheguard.cache.CacheLoader;
import cacheguard.cache.Document;
import cacheguard.cache.ValueType;
import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.CachesConfig;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.runtime.CacheFactory;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.strategy.CacheReader;
import cacheguard.cache.strategy.ShortLivedCache;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.cache.strategy.Strategy;
import cacheguard.database.Lane;
import cacheguard.support.SharedServers;
import cacheguard.support.Sql;
import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.runtime.configuration.DurationConverter;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import io.smallrye.config.SmallRyeConfigBuilder;
import jakarta.inject.Inject;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;

/** Builds caches of the probe table on the running application's sync and Redis link, with a clock moved by hand. */
public abstract class ProbeFixture {

    @Inject
    protected CacheFactory application;

    @Inject
    ObjectMapper mapper;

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
        return probe(settings, (domain, loader) -> onTestClock().stamped(domain, loader));
    }

    protected Probe<ShortLivedCache> shortLived(String... settings) {
        return probe(settings, (domain, loader) -> onTestClock().shortLived(domain, loader, null));
    }

    protected Probe<ShortLivedCache> shortLivedWithin(StampedCache owner, String... settings) {
        return probe(settings, (domain, loader) -> onTestClock().shortLived(domain, loader, owner));
    }

    protected BatchedLoader batched(CacheLoader<String, String> loader, Domain domain, Executor trips) {
        ValueType<String> type = new ValueType<>(mapper, mapper.constructType(String.class), "probe");
        Function<Set<String>, Map<String, Document>> query = keys -> Map.copyOf(
                Maps.transformValues(loader.load(keys), value -> type.write(value, loader.dependencies(value))));
        return new BatchedLoader(keys -> domain.traffic().load(keys, query), application.database(), Lane.LOAD, trips);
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
        eventually("the key is unlocked").until(() -> redis("EXISTS", lockKey()).equals("0"));
        application.redis().get(redisKey()).join();
    }

    protected String redisKey() {
        return application.keys().copy("probe.1", key);
    }

    protected String lockKey() {
        return application.keys().lock("probe.1", key);
    }

    protected static String redis(String... command) {
        return SharedServers.redis().command(command);
    }

    private <C extends CacheReader> Probe<C> probe(String[] settings, BiFunction<Domain, BatchedLoader, C> create) {
        Domain domain =
                new Domain("probe", "1", policy(settings), new CacheMetrics("probe", new SimpleMeterRegistry()));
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
                config.build().getConfigMapping(CachesConfig.class).domains().get("probe"), Strategy.BLOOM_FILTER);
    }

    private CacheFactory onTestClock() {
        RecordComponent[] parts = CacheFactory.class.getRecordComponents();
        Object[] values = Arrays.stream(parts)
                .map(part -> part.getType() == Time.class
                        ? clock
                        : Unchecked.get(() -> part.getAccessor().invoke(application)))
                .toArray();
        return (CacheFactory) Unchecked.get(() -> CacheFactory.class.getConstructors()[0].newInstance(values));
    }
}
