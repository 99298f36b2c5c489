package cacheguard.http.auth;

import static cacheguard.http.auth.MockProvider.sign;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import cacheguard.async.Time;
import cacheguard.support.Credentials;
import io.quarkus.security.AuthenticationFailedException;
import io.smallrye.jwt.auth.principal.JWTAuthContextInfo;
import io.smallrye.jwt.build.JwtClaimsBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each call of {@code refresh} stands for one second's turn of the scheduler. */
class VerifiedTokensTest {

    private final AtomicLong nanos = new AtomicLong();
    private final Time time = new Time() {
        @Override
        public long nanos() {
            return nanos.get();
        }
    };
    private final MockProvider provider = new MockProvider();
    private final ProviderKeys keys = new ProviderKeys(settings(), time);
    private final VerifiedTokens tokens = new VerifiedTokens(settings(), keys, time);

    @AfterEach
    void stop() {
        provider.close();
    }

    @Test
    void aKeyWithoutAnIssuerOrAnAudienceStopsTheStart() {
        JWTAuthContextInfo anyIssuer = settings();
        anyIssuer.setIssuedBy(null);
        JWTAuthContextInfo anyAudience = settings();
        anyAudience.setExpectedAudience(null);

        for (JWTAuthContextInfo open : List.of(anyIssuer, anyAudience)) {
            assertThatThrownBy(() -> new VerifiedTokens(open, keys, time))
                    .hasMessageContainingAll("mp.jwt.verify.issuer", "mp.jwt.verify.audiences");
        }
    }

    @Test
    void aTokenInUseIsVerifiedOnceAndVouchesForNoOther() {
        fetch("old");
        String token = sign("old", ada());
        String other = sign("old", Credentials.claims("grace"));
        String forged = other.substring(0, other.lastIndexOf('.')) + token.substring(token.lastIndexOf('.'));

        assertThat(verify(token).join()).isSameAs(verify(token).join());
        assertThat(verify(other).join().getSubject()).isEqualTo("grace");
        assertRefused(verify(forged), "signature is wrong");
    }

    @Test
    void pastItsExpiryOnlyTheVerifierDecides() {
        fetch("old");
        Instant now = Instant.now();
        // Within the library's own allowance for clocks that differ, which is a minute.
        String token = sign("old", ada().issuedAt(now.minusSeconds(5)).expiresAt(now.minusSeconds(1)));

        assertThat(verify(token).join()).isNotSameAs(verify(token).join());
    }

    @Test
    void aRefusalNamesItsCause() {
        fetch("old");
        Instant later = Instant.now().plusSeconds(600);

        assertRefused(verify(sign("old", ada().issuedAt(1).expiresAt(2))), "expired");
        assertRefused(verify(sign("old", ada().claim("nbf", later.getEpochSecond()))), "not valid yet");
        assertRefused(verify(sign("old", ada().issuer("https://other.example"))), "another issuer");
        assertRefused(verify(sign("old", ada().audience("other"))), "another audience");
        assertRefused(verify(sign("old", ada().remove("aud"))), "another audience");
        assertRefused(verify(sign("old", ada().remove("sub"))), "required claim");
        assertRefused(verify("nonsense"), "neither the admin token nor a JWT");
        assertThat(provider.fetches()).isOne();
    }

    @Test
    void theClientStandsOnlyForAMissingAudience() {
        fetch("old");
        String ours = Credentials.AUDIENCE;

        assertThat(verify(sign("old", ada().remove("aud").claim("client_id", ours))))
                .isCompleted();
        assertRefused(verify(sign("old", ada().audience("other").claim("client_id", ours))), "another audience");
        assertRefused(verify(sign("old", ada().remove("aud").claim("client_id", Map.of()))), "another audience");
    }

    @Test
    void aFloodOfUnknownKeysSharesOneFetchAndLocksOutNoNewKey() {
        fetch("old");
        String stranger = sign("unknown", ada());
        List<CompletableFuture<JsonWebToken>> flood =
                Stream.generate(() -> verify(stranger)).limit(200).toList();

        assertThat(verify(sign("old", ada()))).isCompleted();
        assertThat(provider.fetches()).isOne();
        keys.refresh();
        keys.refresh();
        flood.forEach(answer -> assertRefused(answer, "not signed with a key"));
        assertThat(provider.fetches()).isEqualTo(2);

        CompletableFuture<JsonWebToken> early = verify(sign("new", ada()));
        fetch("old", "new");
        assertThat(early).isCompleted();
    }

    @Test
    void aKeyPublishedDuringAFetchWaitsForTheNextOne() {
        fetch("old");
        String token = sign("new", ada());
        AtomicReference<CompletableFuture<JsonWebToken>> during = new AtomicReference<>();
        provider.beforeAnswer(() -> {
            provider.beforeAnswer(() -> {});
            provider.publish("old", "new");
            during.set(verify(token));
        });

        pass(Duration.ofSeconds(30));
        assertThat(during.get()).isNotDone();
        keys.refresh();
        assertThat(during.get()).isCompleted();
    }

    @Test
    void aWithdrawnKeyIsRefusedWithinAMinute() {
        fetch("old");
        String token = sign("old", ada());
        provider.publish("new");
        pass(Duration.ofSeconds(29));
        assertThat(verify(token)).isCompleted();

        pass(Duration.ofSeconds(11));
        CompletableFuture<JsonWebToken> answer = verify(token);
        keys.refresh();
        assertRefused(answer, "not signed with a key");
    }

    @ParameterizedTest
    @CsvSource({"503, ''", "404, ''", "200, <html>Maintenance</html>", "200, {}"})
    void anOutageKeepsTheKeysAndBlamesNoToken(int status, String body) {
        fetch("old");
        provider.answer(status, body);
        pass(Duration.ofDays(1));

        assertThat(verify(sign("old", ada()))).isCompleted();
        assertUnavailable(verify(sign("new", ada())));
        fetch("old", "new");
        assertThat(verify(sign("new", ada()))).isCompleted();
    }

    @Test
    void withNoKeysYetATokenIsNeitherAcceptedNorBlamed() {
        CompletableFuture<JsonWebToken> first = verify(sign("old", ada()));
        keys.refresh();

        assertUnavailable(first);
        fetch("old");
        assertThat(verify(sign("old", ada()))).isCompleted();
    }

    private JWTAuthContextInfo settings() {
        JWTAuthContextInfo settings = new JWTAuthContextInfo(provider.origin() + "/keys", Credentials.ISSUER);
        settings.setExpectedAudience(Set.of(Credentials.AUDIENCE));
        return settings;
    }

    private void fetch(String... published) {
        provider.publish(published);
        keys.refresh();
    }

    private void pass(Duration duration) {
        nanos.addAndGet(duration.toNanos());
        keys.refresh();
    }

    private CompletableFuture<JsonWebToken> verify(String token) {
        return tokens.verify(token).subscribeAsCompletionStage();
    }

    private static JwtClaimsBuilder ada() {
        return Credentials.claims("ada");
    }

    private static void assertRefused(CompletableFuture<JsonWebToken> answer, String cause) {
        assertThatThrownBy(() -> answer.getNow(null))
                .cause()
                .isInstanceOf(AuthenticationFailedException.class)
                .hasMessageContaining(cause);
    }

    private static void assertUnavailable(CompletableFuture<JsonWebToken> answer) {
        assertThatThrownBy(() -> answer.getNow(null)).cause().isInstanceOf(UnavailableException.class);
    }
}
