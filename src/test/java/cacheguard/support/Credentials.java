package cacheguard.support;

import cacheguard.Service;
import io.smallrye.jwt.build.Jwt;
import io.smallrye.jwt.build.JwtClaimsBuilder;
import io.smallrye.jwt.util.KeyUtils;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The identity provider of the tests. Its secrets are made anew for each run. */
public final class Credentials {

    public static final String ADMIN_TOKEN = UUID.randomUUID().toString();
    public static final String ISSUER = "https://identity.example";
    public static final String AUDIENCE = "this-service";

    private static final KeyPair KEYS = Unchecked.get(() -> KeyUtils.generateKeyPair(2048));

    private Credentials() {}

    public static String token(String subject, String... roles) {
        return sign(claims(subject, roles));
    }

    /** Valid claims, for a test to spoil before it signs them. */
    public static JwtClaimsBuilder claims(String subject, String... roles) {
        return Jwt.issuer(ISSUER)
                .audience(AUDIENCE)
                .subject(subject)
                .groups(Set.of(roles))
                .expiresIn(Duration.ofHours(1));
    }

    public static String sign(JwtClaimsBuilder claims) {
        return claims.sign(KEYS.getPrivate());
    }

    /** What makes a service accept these credentials. */
    static Map<String, String> settings() {
        return Map.of(
                Service.NAME + ".admin-token",
                ADMIN_TOKEN,
                "mp.jwt.verify.audiences",
                AUDIENCE,
                "mp.jwt.verify.issuer",
                ISSUER,
                "mp.jwt.verify.publickey",
                Base64.getEncoder().encodeToString(KEYS.getPublic().getEncoded()));
    }
}
