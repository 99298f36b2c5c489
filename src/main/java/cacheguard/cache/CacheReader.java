package cacheguard.cache;

import cacheguard.UnavailableException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Answers reads by key without blocking. Keys must be validated, and spelt as the change log spells them. */
public interface CacheReader {

    /** Answers from this process's memory, or returns null when the answer takes a trip to a server. */
    @Nullable
    Answer peek(String key);

    /**
     * Answers from the nearest tier that can. Reads that wait at the same moment share their trips.
     *
     * <p>Completes on any thread. Fails with {@link UnavailableException} or {@link ClientLimitException}.
     */
    CompletableFuture<Answer> get(String key, Client client);
}
