package cacheguard.cache.metrics;

import cacheguard.Service;
import cacheguard.cache.Answer;
import cacheguard.cache.Source;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** One domain's meters. All are registered at the start, so that counting is one add and no look-up. */
public final class CacheMetrics {

    private static final String PREFIX = Service.NAME + ".cache.";

    private final MeterRegistry registry;
    private final Tags tags;
    private final LongAdder[] found;
    private final LongAdder[] absent;
    private final LongAdder[] events;
    private final Timer loadDuration;

    public CacheMetrics(String domain, MeterRegistry registry) {
        this.registry = registry;
        this.tags = Tags.of("domain", domain);
        this.found = answers("found");
        this.absent = answers("absent");
        this.events = Arrays.stream(CacheEvent.values())
                .map(event -> counter(label(event).replace('_', '.'), tags))
                .toArray(LongAdder[]::new);
        this.loadDuration = registry.timer(PREFIX + "load.duration", tags);
    }

    public void answered(Answer answer) {
        at(answer.document() == null ? absent : found, answer.source()).increment();
    }

    public void count(CacheEvent event) {
        count(event, 1);
    }

    public void count(CacheEvent event, int times) {
        at(events, event).add(times);
    }

    public long total(Source source) {
        return found(source) + at(absent, source).sum();
    }

    /** The answers from this source that had a value. */
    public long found(Source source) {
        return at(found, source).sum();
    }

    public long total(CacheEvent event) {
        return at(events, event).sum();
    }

    public Timer loadDuration() {
        return loadDuration;
    }

    public void gauge(String name, Supplier<Number> value, String... labels) {
        Gauge.builder(PREFIX + name, value).tags(tags.and(labels)).register(registry);
    }

    private LongAdder[] answers(String result) {
        return Arrays.stream(Source.values())
                .map(source -> counter("answers", tags.and("source", label(source), "result", result)))
                .toArray(LongAdder[]::new);
    }

    private LongAdder counter(String name, Tags labels) {
        LongAdder adder = new LongAdder();
        FunctionCounter.builder(PREFIX + name, adder, LongAdder::sum)
                .tags(labels)
                .register(registry);
        return adder;
    }

    @SuppressWarnings("EnumOrdinal") // The arrays are built from values().
    private static LongAdder at(LongAdder[] adders, Enum<?> constant) {
        return adders[constant.ordinal()];
    }

    private static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
