package cacheguard.ops.instances;

import cacheguard.cache.Source;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.runtime.CacheState;
import com.fasterxml.jackson.annotation.JsonFormat;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;

/**
 * Where one cache's reads ended, and how many queries its loader sent.
 *
 * @param refused reads that ended in a 429 or a 503
 */
@RegisterForReflection
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Counts(long filter, long l1, long l2, long database, long stale, long refused, long queries) {

    static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);

    static Counts sinceTheStart(CacheState cache) {
        ToLongFunction<Source> answers = source -> cache.answers().getOrDefault(source, 0L);
        ToLongFunction<CacheEvent> events = event -> cache.events().getOrDefault(event, 0L);
        return new Counts(
                answers.applyAsLong(Source.FILTER),
                answers.applyAsLong(Source.L1),
                answers.applyAsLong(Source.L2),
                answers.applyAsLong(Source.DATABASE),
                answers.applyAsLong(Source.STALE),
                events.applyAsLong(CacheEvent.LIMITED_READS) + events.applyAsLong(CacheEvent.FAILED_READS),
                events.applyAsLong(CacheEvent.LOADS));
    }

    Counts plus(Counts other) {
        return with(other, Long::sum);
    }

    Counts with(Counts other, LongBinaryOperator operator) {
        return new Counts(
                operator.applyAsLong(filter, other.filter),
                operator.applyAsLong(l1, other.l1),
                operator.applyAsLong(l2, other.l2),
                operator.applyAsLong(database, other.database),
                operator.applyAsLong(stale, other.stale),
                operator.applyAsLong(refused, other.refused),
                operator.applyAsLong(queries, other.queries));
    }
}
