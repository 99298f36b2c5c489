package cacheguard.http.auth;

import cacheguard.async.Time;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.smallrye.jwt.auth.principal.JWTParser;
import io.smallrye.jwt.auth.principal.ParseException;
import jakarta.annotation.Priority;
import jakarta.decorator.Decorator;
import jakarta.decorator.Delegate;
import jakarta.inject.Inject;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.jwt.JsonWebToken;

/**
 * Spares a token that was verified moments ago another check of its signature, which costs more than a cached read.
 *
 * <p>Only successes are kept, and never past the token's expiry.
 */
@Decorator
@Priority(1)
abstract class VerifiedTokens implements JWTParser {

    /** Also how much longer a key that its issuer has withdrawn can be honoured. */
    private static final long TRUSTED_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** The tokens' characters. With their claims they take several times as many bytes. */
    private static final int MAX_CHARACTERS = 1_000_000;

    private record Verified(JsonWebToken token, int length, long verifiedAt, long expiresAtMillis) {}

    private final JWTParser parser;
    private final Time time;
    private final Cache<HashCode, Verified> recent = Caffeine.newBuilder()
            .maximumWeight(MAX_CHARACTERS)
            .weigher((HashCode digest, Verified verified) -> verified.length)
            .executor(Runnable::run)
            .build();

    @Inject
    VerifiedTokens(@Delegate JWTParser parser, Time time) {
        this.parser = parser;
        this.time = time;
    }

    @Override
    public JsonWebToken parse(String text) throws ParseException {
        // By digest, so that the time a look-up takes says nothing about anyone's token.
        HashCode digest = Hashing.sha256().hashString(text, StandardCharsets.UTF_8);
        long now = time.nanos();
        Verified known = recent.getIfPresent(digest);
        if (known != null && now - known.verifiedAt < TRUSTED_NANOS && time.millis() < known.expiresAtMillis) {
            return known.token;
        }
        JsonWebToken token = parser.parse(text);
        long expiresAt = TimeUnit.SECONDS.toMillis(token.getExpirationTime());
        recent.put(digest, new Verified(token, text.length(), now, expiresAt));
        return token;
    }
}
