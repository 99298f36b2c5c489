package cacheguard.cache;

import java.time.Duration;

/** A client has read too many absent keys, and may only read what is cached for a while. */
public final class ClientLimitException extends RuntimeException {

    private final Duration retryAfter;

    public ClientLimitException(Duration retryAfter) {
        super("Too many reads of keys that do not exist.", null, false, false);
        this.retryAfter = retryAfter;
    }

    public Duration retryAfter() {
        return retryAfter;
    }
}
