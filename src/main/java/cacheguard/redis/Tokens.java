package cacheguard.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.concurrent.ThreadLocalRandom;

/** Marks a lock or a claim as one owner's. Tokens must differ, but need not be secret. */
public final class Tokens {

    /** No copy begins with this. */
    private static final char MARK = '?';

    private Tokens() {}

    public static String next() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return MARK + Long.toHexString(random.nextLong()) + Long.toHexString(random.nextLong());
    }

    public static byte[] nextBytes() {
        return next().getBytes(US_ASCII);
    }

    public static boolean isToken(byte[] value) {
        return value.length > 0 && value[0] == MARK;
    }
}
