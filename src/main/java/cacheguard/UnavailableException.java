package cacheguard;

import org.jspecify.annotations.Nullable;

/** The database is down, slow or at its limit, and no copy may stand in. The message is fit to show a caller. */
public final class UnavailableException extends RuntimeException {

    public UnavailableException(String message, @Nullable Throwable cause) {
        // Refusals come in floods, and must stay cheap: no stack trace.
        super(message, cause, false, false);
    }
}
