package cacheguard.http.problem;

import cacheguard.UnavailableException;
import cacheguard.cache.ClientLimitException;
import cacheguard.cache.CoherentWrite;
import cacheguard.cache.InvalidKeyException;
import cacheguard.cache.TooLargeException;
import io.netty.handler.codec.http.HttpResponseStatus;
import jakarta.ws.rs.core.HttpHeaders;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Ends a request with an RFC 9457 problem. Everything in it is shown to the caller. */
public final class ProblemException extends RuntimeException implements CoherentWrite.Failure {

    private static final Logger LOG = Logger.getLogger(ProblemException.class);
    private static final int MAX_FIELD_ERRORS = 20;

    /** These refuse the request itself, or leave its outcome open. */
    private static final Set<Integer> NO_PROMISE = Set.of(400, 401, 403, 413, 415, 503);

    private final int status;
    private final Map<String, Object> members = new LinkedHashMap<>();

    private @Nullable Duration retryAfter;

    private ProblemException(int status, String detail) {
        // A refusal is no fault of ours, and may come in floods: no stack trace.
        super(detail, null, false, false);
        this.status = status;
    }

    public static ProblemException of(int status, String detail) {
        return new ProblemException(status, detail);
    }

    /** A 400, whose cause continues the field's name: {@code invalid("price", "must not be negative")}. */
    public static ProblemException invalid(String field, String cause) {
        return invalid(List.of(new FieldError(field, cause)));
    }

    static ProblemException invalid(List<FieldError> errors) {
        List<FieldError> first = errors.stream().limit(MAX_FIELD_ERRORS).toList();
        String detail =
                first.stream().map(error -> error.field() + " " + error.cause()).collect(Collectors.joining("; "));
        return of(400, detail).with("errors", first);
    }

    public static ProblemException notFound(String detail) {
        return of(404, detail);
    }

    public static ProblemException conflict(String detail) {
        return of(409, detail);
    }

    /** A 429 or 503, which says when to try again. */
    public static ProblemException retryLater(int status, String detail, Duration wait) {
        ProblemException problem = of(status, detail);
        problem.retryAfter = wait;
        return problem;
    }

    /** Explains a refusal by the cache. Anything else is our fault, which is logged and not shown. */
    public static ProblemException causedBy(Throwable failure) {
        if (failure instanceof UnavailableException) {
            return retryLater(503, String.valueOf(failure.getMessage()), Duration.ofSeconds(1));
        } else if (failure instanceof InvalidKeyException invalid) {
            return invalid(invalid.field(), String.valueOf(failure.getMessage()));
        } else if (failure instanceof TooLargeException) {
            return invalid("ids", String.valueOf(failure.getMessage()));
        } else if (failure instanceof ClientLimitException limit) {
            return retryLater(429, String.valueOf(failure.getMessage()), limit.retryAfter());
        }
        LOG.error("A request failed", failure);
        return of(500, "The service failed. Its log has the cause.");
    }

    /** Adds an extension member, which Jackson serialises. */
    public ProblemException with(String member, Object value) {
        members.put(member, value);
        return this;
    }

    public int status() {
        return status;
    }

    @Override
    public boolean mayTellOfCommit() {
        return !NO_PROMISE.contains(status);
    }

    public Map<String, Object> members() {
        return Collections.unmodifiableMap(members);
    }

    /** Gives the headers that go with the body. */
    void headers(BiConsumer<String, String> header) {
        header.accept(HttpHeaders.CONTENT_TYPE, Problem.MEDIA_TYPE);
        if (retryAfter != null) {
            long wholeSeconds = Math.max(1, retryAfter.plusMillis(999).toSeconds());
            header.accept(HttpHeaders.RETRY_AFTER, Long.toString(wholeSeconds));
        }
    }

    public Problem problem() {
        return new Problem(
                HttpResponseStatus.valueOf(status).reasonPhrase(), status, String.valueOf(getMessage()), members);
    }
}
