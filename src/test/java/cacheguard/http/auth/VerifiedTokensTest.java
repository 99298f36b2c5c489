package cacheguard.http.auth;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.support.Credentials;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.jwt.auth.principal.JWTParser;
import io.smallrye.jwt.auth.principal.ParseException;
import jakarta.inject.Inject;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** A token that is verified again comes back as a new object. */
@QuarkusTest
class VerifiedTokensTest {

    @Inject
    JWTParser parser;

    @Test
    void aTokenInUseIsVerifiedOnceAndVouchesForNoOther() throws ParseException {
        String token = Credentials.sign(Credentials.claims("ada"));
        String other = Credentials.sign(Credentials.claims("grace"));
        String forged = other.substring(0, other.lastIndexOf('.')) + token.substring(token.lastIndexOf('.'));

        eventually("it is remembered")
                .untilAsserted(() -> assertThat(parser.parse(token)).isSameAs(parser.parse(token)));
        assertThat(parser.parse(other).getSubject()).isEqualTo("grace");
        assertThatThrownBy(() -> parser.parse(forged)).isInstanceOf(ParseException.class);
    }

    @Test
    void pastItsExpiryOnlyTheVerifierDecides() throws ParseException {
        Instant now = Instant.now();
        // Within the verifier's allowance for clocks that differ, which is a minute.
        String token = Credentials.sign(
                Credentials.claims("ada").issuedAt(now.minusSeconds(5)).expiresAt(now.minusSeconds(1)));

        assertThat(parser.parse(token)).isNotSameAs(parser.parse(token));
    }
}
