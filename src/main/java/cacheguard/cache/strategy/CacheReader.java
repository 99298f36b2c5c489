package cacheguard.cache.strategy;

import cacheguard.UnavailableException;
import cacheguard.cache.Client;
import cacheguard.cache.ClientLimitException;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.store.Copy;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads by key without blocking. Keys must be spelt as their {@link KeyFormat} spells them. */
public interface CacheReader {

    /** Answers from this process's memory, or returns null when the answer takes a trip to a server. */
    @Nullable
    Copy peek(String key);

    /** Completes on any thread. Fails with {@link UnavailableException} or {@link ClientLimitException}. */
    CompletableFuture<Copy> read(String key, Client client);
}
