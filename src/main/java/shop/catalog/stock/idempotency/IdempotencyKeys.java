package shop.catalog.stock.idempotency;

import cacheguard.cache.Documents;
import cacheguard.http.auth.Caller;
import cacheguard.http.problem.ProblemException;
import com.google.common.hash.Hashing;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code Idempotency-Key} header. Each caller has keys of their own. */
@Singleton
public record IdempotencyKeys(Caller caller, Documents documents) {

    public static final String HEADER = "Idempotency-Key";
    public static final String DESCRIPTION =
            "Up to 255 characters, bare or in quotes. For 24 hours, a retry gets the first answer.";

    private static final int MAX_LENGTH = 255;

    /** A string of RFC 8941, which is how the IETF's draft writes a key. */
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\]|\\\\[\"\\\\]){0," + MAX_LENGTH + "})\"");

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    /**
     * Returns null for a request without a key.
     *
     * @param request all that makes two requests the same; it is compared as parsed, so layout plays no part
     */
    public <T> @Nullable IdempotentCall<T> call(@Nullable String header, Class<T> answerType, Object... request) {
        if (header == null) {
            return null;
        }
        Matcher quoted = QUOTED.matcher(header);
        String key = quoted.matches() ? ESCAPE.matcher(quoted.group(1)).replaceAll("$1") : header;
        if (key.isBlank() || key.length() > MAX_LENGTH) {
            throw ProblemException.invalid(HEADER, "must have 1 to " + MAX_LENGTH + " characters");
        }
        // Version 1.0 stored a receipt under the header as it was sent, quotes included.
        List<String> ids = Stream.of(header, key)
                .distinct()
                .map(spelling -> digest(caller.subject(), spelling))
                .toList();
        return new IdempotentCall<>(ids, digest(request), answerType);
    }

    private String digest(Object... parts) {
        return Hashing.sha256().hashBytes(documents.of(parts).json()).toString();
    }
}
