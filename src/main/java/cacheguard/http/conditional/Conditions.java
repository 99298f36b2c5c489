package cacheguard.http.conditional;

import cacheguard.http.problem.ProblemException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.List;
import org.jboss.resteasy.reactive.RestHeader;
import org.jspecify.annotations.Nullable;

/**
 * A request's preconditions (RFC 9110, section 13). A write takes them as a {@code @BeanParam} and hands them to
 * {@link Preconditions}. One that does not take them refuses a request that has any.
 */
public record Conditions(
        @RestHeader(HttpHeaders.IF_MATCH) List<String> ifMatch,
        @RestHeader(HttpHeaders.IF_NONE_MATCH) List<String> ifNoneMatch,

        @RestHeader(HttpHeaders.IF_UNMODIFIED_SINCE) @Nullable
        String ifUnmodifiedSince) {

    /** Throws a 412 unless a read's {@code If-Match} allows what it found, which has this tag or none. */
    public static void requireMatch(HttpServerRequest read, @Nullable String tag) {
        if (read.headers().contains(HttpHeaderNames.IF_MATCH) && !names(read, HttpHeaderNames.IF_MATCH, tag)) {
            throw outdated(HttpHeaders.IF_MATCH);
        }
    }

    /** Whether a read's answer is a 304. Dates play no part, since no answer has a {@code Last-Modified}. */
    public static boolean notModified(HttpServerRequest read, @Nullable String tag) {
        return read.headers().contains(HttpHeaderNames.IF_NONE_MATCH)
                && names(read, HttpHeaderNames.IF_NONE_MATCH, tag);
    }

    /** Refuses a write whose preconditions would otherwise be lost on the way to its method. */
    public static void screen(HttpServerRequest write, boolean methodTakesThem) {
        List<String> ifMatch = write.headers().getAll(HttpHeaderNames.IF_MATCH);
        List<String> ifNoneMatch = write.headers().getAll(HttpHeaderNames.IF_NONE_MATCH);
        if (!methodTakesThem && !(ifMatch.isEmpty() && ifNoneMatch.isEmpty())) {
            throw ProblemException.of(
                    412, "This call has no version to compare. Leave out If-Match and If-None-Match.");
        }
        // Jakarta REST drops an empty header.
        if (ifMatch.contains("")) {
            throw outdated(HttpHeaders.IF_MATCH);
        }
        if (!ifNoneMatch.stream().allMatch(EntityTags::isLegible)) {
            throw ProblemException.invalid(HttpHeaders.IF_NONE_MATCH, "must be * or a list of tags in double quotes");
        }
    }

    private static boolean names(HttpServerRequest read, CharSequence header, @Nullable String tag) {
        return EntityTags.name(read.headers().getAll(header), true, tag);
    }

    static ProblemException outdated(String header) {
        return ProblemException.of(412, header + " does not name the current version. Read it again.");
    }
}
