package cacheguard.http.conditional;

import cacheguard.cache.Documents;
import cacheguard.http.problem.ProblemException;
import io.netty.handler.codec.DateFormatter;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.time.Instant;
import java.util.Date;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Optimistic locking: throws a 412 unless a write's {@link Conditions} hold. Call it while the row is locked. */
@Singleton
public record Preconditions(Documents documents) {

    /** Takes what a read would return, or null if there is nothing. */
    public void check(Conditions conditions, @Nullable Object current) {
        checkPart(conditions, current != null, () -> current);
    }

    /** For a value that knows when it last changed. */
    public void check(Conditions conditions, Object current, Instant modified) {
        String since = conditions.ifUnmodifiedSince();
        // A tag is the more exact, so it overrides a date.
        Date limit = since == null || !conditions.ifMatch().isEmpty() ? null : date(since);
        if (limit != null && modified.getEpochSecond() > limit.toInstant().getEpochSecond()) {
            throw Conditions.outdated(HttpHeaders.IF_UNMODIFIED_SINCE);
        }
        check(conditions, current);
    }

    /** For a part that is read only within a whole: {@code *} asks about the part, and a tag is that of the whole. */
    public void checkPart(Conditions conditions, boolean exists, Supplier<@Nullable Object> whole) {
        if (conditions.ifMatch().isEmpty() && conditions.ifNoneMatch().isEmpty()) {
            return;
        }
        Object current = whole.get();
        String tag = current == null ? null : documents.of(current).tag();
        if (!conditions.ifMatch().isEmpty() && !EntityTags.name(conditions.ifMatch(), exists, tag)) {
            throw Conditions.outdated(HttpHeaders.IF_MATCH);
        }
        if (EntityTags.name(conditions.ifNoneMatch(), exists, tag)) {
            throw ProblemException.of(412, "What If-None-Match rules out exists already.");
        }
    }

    /** RFC 9110 has a malformed date ignored. Netty gives null for most, but throws for a long one. */
    private static @Nullable Date date(String text) {
        try {
            return DateFormatter.parseHttpDate(text);
        } catch (IllegalArgumentException tooLong) {
            return null;
        }
    }
}
