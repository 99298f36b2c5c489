package cacheguard.cache;

/**
 * The values of these keys take too much memory together. A loader that throws this is called again with fewer keys.
 * A caller who meets it gets a 400.
 */
public final class TooLargeException extends RuntimeException {

    public TooLargeException(long maxBytes) {
        super("must name values of at most " + maxBytes + " bytes in all; ask for fewer at a time", null, false, false);
    }
}
