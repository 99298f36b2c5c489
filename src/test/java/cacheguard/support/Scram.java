package cacheguard.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.util.Base64;

/** Passwords as PostgreSQL stores them (RFC 5802). */
final class Scram {

    private static final byte[] SALT = "sixteen bytes...".getBytes(UTF_8);

    private Scram() {}

    /** With one round of hashing, which is enough for a random password. The usual 4,096 slow down every connection. */
    static String cheapSecret(String password) {
        byte[] salted = hmac(password.getBytes(UTF_8), Bytes.concat(SALT, Ints.toByteArray(1)));
        byte[] clientKey = hmac(salted, "Client Key".getBytes(UTF_8));
        byte[] storedKey = Hashing.sha256().hashBytes(clientKey).asBytes();
        byte[] serverKey = hmac(salted, "Server Key".getBytes(UTF_8));
        return "SCRAM-SHA-256$1:%s$%s:%s".formatted(base64(SALT), base64(storedKey), base64(serverKey));
    }

    private static byte[] hmac(byte[] key, byte[] message) {
        return Hashing.hmacSha256(key).hashBytes(message).asBytes();
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
