package cacheguard.http.auth;

import cacheguard.Service;
import io.quarkus.runtime.Startup;
import io.quarkus.security.identity.AuthenticationRequestContext;
import io.quarkus.security.identity.IdentityProvider;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import io.quarkus.security.runtime.QuarkusPrincipal;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.Set;

/** Accepts the configured admin token, with the roles of {@code admin-roles}. Any other bearer token is taken for a JWT. */
@Startup
@Singleton
class AdminToken implements IdentityProvider<TokenAuthenticationRequest> {

    static final String SUBJECT = "admin-token";
    private static final int MIN_LENGTH = 16;

    private final Optional<byte[]> secret;
    private final Set<String> roles;

    AdminToken(AdminConfig config) {
        Optional<String> token = config.adminToken();
        if (token.isPresent() && token.get().length() < MIN_LENGTH) {
            throw new IllegalArgumentException(
                    Service.NAME + ".admin-token must have at least " + MIN_LENGTH + " characters");
        }
        this.roles = config.adminRoles();
        this.secret = token.map(text -> text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public Class<TokenAuthenticationRequest> getRequestType() {
        return TokenAuthenticationRequest.class;
    }

    @Override
    public int priority() {
        // The highest goes first: this, then VerifiedTokens.
        return IdentityProvider.super.priority() + 2;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(
            TokenAuthenticationRequest request, AuthenticationRequestContext context) {
        byte[] offered = request.getToken().getToken().getBytes(StandardCharsets.UTF_8);
        // The comparison's time depends on its first argument's length alone.
        if (secret.isEmpty() || !MessageDigest.isEqual(offered, secret.get())) {
            return Uni.createFrom().nullItem();
        }
        return Uni.createFrom()
                .item(QuarkusSecurityIdentity.builder()
                        .setPrincipal(new QuarkusPrincipal(SUBJECT))
                        .addRoles(roles)
                        .build());
    }
}
