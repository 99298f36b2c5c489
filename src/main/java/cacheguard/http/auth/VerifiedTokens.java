package cacheguard.http.auth;

import cacheguard.async.Futures;
import cacheguard.async.Time;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.quarkus.runtime.Startup;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.identity.AuthenticationRequestContext;
import io.quarkus.security.identity.IdentityProvider;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.smallrye.jwt.auth.principal.JWTAuthContextInfo;
import io.smallrye.jwt.auth.principal.JWTParser;
import io.smallrye.jwt.auth.principal.ParseException;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.microprofile.jwt.JsonWebToken;

/**
 * Accepts the JWTs that the identity provider has issued for this service, without ever blocking.
 *
 * <p>A token that was verified moments ago is spared another check of its signature, which costs more than a cached
 * read. Only successes are kept, and never past the token's expiry.
 */
@Startup
@Singleton
class VerifiedTokens implements IdentityProvider<TokenAuthenticationRequest> {

    /** Adds to how long a key that its issuer has withdrawn is honoured. */
    private static final long TRUSTED_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** The tokens' characters. With their claims they take several times as many bytes. */
    private static final int MAX_CHARACTERS = 1_000_000;

    private record Verified(JsonWebToken token, int length, long verifiedAt, long expiresAtMillis) {}

    private final ProviderKeys keys;
    private final Set<String> audiences;
    private final Time time;
    private final Cache<HashCode, Verified> recent = Caffeine.newBuilder()
            .maximumWeight(MAX_CHARACTERS)
            .weigher((HashCode digest, Verified verified) -> verified.length)
            .executor(Runnable::run)
            .build();

    VerifiedTokens(JWTAuthContextInfo settings, ProviderKeys keys, Time time) {
        this.keys = keys;
        this.audiences = Objects.requireNonNullElse(settings.getExpectedAudience(), Set.of());
        this.time = time;
        if (hasKey(settings) && (settings.getIssuedBy() == null || audiences.isEmpty())) {
            throw new IllegalArgumentException("A key for JWTs is set, so set both mp.jwt.verify.issuer and"
                    + " mp.jwt.verify.audiences. Without them, a token that was meant for another service would get"
                    + " in. See docs/tokens.md.");
        }
    }

    @Override
    public Class<TokenAuthenticationRequest> getRequestType() {
        return TokenAuthenticationRequest.class;
    }

    @Override
    public int priority() {
        // Ahead of SmallRye JWT's own provider, which is therefore never asked.
        return IdentityProvider.super.priority() + 1;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(
            TokenAuthenticationRequest request, AuthenticationRequestContext context) {
        return verify(request.getToken().getToken())
                .map(token -> QuarkusSecurityIdentity.builder()
                        .setPrincipal(token)
                        .addCredential(request.getToken())
                        .addRoles(token.getGroups())
                        .build());
    }

    Uni<JsonWebToken> verify(String text) {
        // By digest, so that the time a look-up takes says nothing about anyone's token.
        HashCode digest = Hashing.sha256().hashString(text, StandardCharsets.UTF_8);
        Verified known = recent.getIfPresent(digest);
        if (known != null && time.nanos() - known.verifiedAt < TRUSTED_NANOS && time.millis() < known.expiresAtMillis) {
            return Uni.createFrom().item(known.token);
        }
        JWTParser parser = keys.current();
        Uni<JsonWebToken> withNextKeys = Futures.toUni(keys::next).chain(next -> parse(next, text));
        return (parser == null
                        ? withNextKeys
                        : parse(parser, text)
                                .onFailure(failure -> keys.areFetched() && TokenFaults.isUnknownKey(failure))
                                .recoverWithUni(withNextKeys))
                .onFailure(ParseException.class)
                .transform(failure -> new AuthenticationFailedException(TokenFaults.explain(failure)))
                .invoke(token -> {
                    requireAudience(token);
                    long expiresAt = TimeUnit.SECONDS.toMillis(token.getExpirationTime());
                    recent.put(digest, new Verified(token, text.length(), time.nanos(), expiresAt));
                });
    }

    private static Uni<JsonWebToken> parse(JWTParser parser, String text) {
        try {
            return Uni.createFrom().item(parser.parse(text));
        } catch (ParseException e) {
            return Uni.createFrom().failure(e);
        } catch (ClassCastException e) {
            // SmallRye JWT casts some claims and headers unchecked.
            return Uni.createFrom().failure(new ParseException("A claim has the wrong type", e));
        }
    }

    /** Cognito's access tokens have no audience, and name the client that they were issued to instead. */
    private void requireAudience(JsonWebToken token) {
        Set<String> named = token.getAudience();
        boolean ours = named == null
                ? token.<Object>getClaim("client_id") instanceof String client && audiences.contains(client)
                : !Collections.disjoint(named, audiences);
        if (!ours) {
            throw new AuthenticationFailedException("The token is meant for another audience.");
        }
    }

    private static boolean hasKey(JWTAuthContextInfo settings) {
        return Stream.of(
                        settings.getPublicKeyLocation(),
                        settings.getPublicKeyContent(),
                        settings.getPublicVerificationKey(),
                        settings.getSecretKeyContent())
                .anyMatch(Objects::nonNull);
    }
}
