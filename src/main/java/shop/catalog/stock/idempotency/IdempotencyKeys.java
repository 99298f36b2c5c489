package shop.catalog.stock.idempotency;

import cacheguard.cache.Documents;
import cacheguard.http.auth.Caller;
import cacheguard.http.problem.ProblemException;
import com.google.common.hash.Hashing;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Reads the {@code Idempotency-Key} header. Each caller has keys of their own. */
@Singleton
public class IdempotencyKeys {

    public static final String HEADER = "Idempotency-Key";
    public static final String DESCRIPTION = "Up to 255 characters. For 24 hours, a retry gets the first answer.";

    private static final int MAX_LENGTH = 255;

    private final Caller caller;
    private final Documents documents;

    IdempotencyKeys(Caller caller, Documents documents) {
        this.caller = caller;
        this.documents = documents;
    }

    /**
     * Returns null for a request without a key.
     *
     * @param request all that makes two requests the same; it is compared as parsed, so layout plays no part
     */
    public <T> @Nullable IdempotentCall<T> call(@Nullable String key, Class<T> answerType, Object... request) {
        if (key == null) {
            return null;
        }
        if (key.isBlank() || key.length() > MAX_LENGTH) {
            throw ProblemException.invalid(HEADER, "must have 1 to " + MAX_LENGTH + " characters");
        }
        return new IdempotentCall<>(digest(caller.subject(), key), digest(request), answerType);
    }

    private String digest(Object... parts) {
        return Hashing.sha256().hashBytes(documents.of(parts).json()).toString();
    }
}
