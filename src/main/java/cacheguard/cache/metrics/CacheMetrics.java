package cacheguard.cache.metrics;

import static java.util.Objects.requireNonNull;

import cacheguard.Service;
import cacheguard.cache.Source;
import cacheguard.cache.store.Copy;
import com.google.common.collect.Maps;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** One domain's meters. All are registered at the start, so that counting is one add and no look-up. */
public final class CacheMetrics {

    private static final String PREFIX = Service.NAME + ".cache.";

    private final MeterRegistry registry;
    private final Tags tags;
    private final Map<Source, Counter> found;
    private final Map<Source, Counter> absent;
    private final Map<CacheEvent, Counter> events;
    private final Timer loadDuration;

    public CacheMetrics(String domain, MeterRegistry registry) {
        this.registry = registry;
        this.tags = Tags.of("domain", domain);
        this.found = answers("found");
        this.absent = answers("absent");
        this.events = each(CacheEvent.class, event -> registry.counter(PREFIX + event.replace('_', '.'), tags));
        this.loadDuration = registry.timer(PREFIX + "load.duration", tags);
    }

    void answered(Copy copy) {
        at(copy.document() == null ? absent : found, copy.source()).increment();
    }

    public void count(CacheEvent event) {
        count(event, 1);
    }

    public void count(CacheEvent event, int times) {
        at(events, event).increment(times);
    }

    public long total(Source source) {
        return found(source) + (long) at(absent, source).count();
    }

    /** The answers from this source that had a value. */
    public long found(Source source) {
        return (long) at(found, source).count();
    }

    public long total(CacheEvent event) {
        return (long) at(events, event).count();
    }

    Timer loadDuration() {
        return loadDuration;
    }

    public void gauge(String name, Supplier<Number> value, String... labels) {
        Gauge.builder(PREFIX + name, value).tags(tags.and(labels)).register(registry);
    }

    private Map<Source, Counter> answers(String result) {
        return each(
                Source.class,
                source -> registry.counter(PREFIX + "answers", tags.and("source", source, "result", result)));
    }

    private static <E extends Enum<E>> Map<E, Counter> each(Class<E> type, Function<String, Counter> counter) {
        return new EnumMap<>(Maps.toMap(
                EnumSet.allOf(type), constant -> counter.apply(constant.name().toLowerCase(Locale.ROOT))));
    }

    private static <E> Counter at(Map<E, Counter> counters, E constant) {
        return requireNonNull(counters.get(constant));
    }
}
