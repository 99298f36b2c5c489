package cacheguard.http.auth;

import cacheguard.http.json.StorableText;
import io.quarkus.security.ForbiddenException;
import io.quarkus.security.UnauthorizedException;
import io.quarkus.security.identity.CurrentIdentityAssociation;
import io.quarkus.security.identity.SecurityIdentity;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jspecify.annotations.Nullable;

/** Who sent the current request. A token is verified only once somebody asks. */
@Singleton
public record Caller(CurrentIdentityAssociation identity) {

    /** Fails with a 401 or 403 unless the caller has the role. For methods that are otherwise public. */
    public Uni<Void> require(String role) {
        return identity.getDeferredIdentity()
                .invoke(caller -> {
                    if (caller.isAnonymous()) {
                        throw new UnauthorizedException();
                    }
                    if (!caller.hasRole(role)) {
                        throw new ForbiddenException();
                    }
                })
                .replaceWithVoid();
    }

    /** Only for methods that require authentication. */
    public boolean has(String role) {
        return identity.getIdentity().hasRole(role);
    }

    /** Only for methods that require authentication. */
    public String subject() {
        return subjectOf(identity.getIdentity()).orElseThrow(UnauthorizedException::new);
    }

    /** The subject for a record of who acted, or null if the token has none that PostgreSQL can store. */
    public @Nullable String actor() {
        return subjectOf(identity.getIdentity()).filter(StorableText::accepts).orElse(null);
    }

    /** Gives the subject of a valid token, if the request has one. Never fails. */
    public Uni<Optional<String>> subjectIfAny() {
        return identity.getDeferredIdentity().map(Caller::subjectOf).onFailure().recoverWithItem(Optional.empty());
    }

    static Optional<String> subjectOf(SecurityIdentity caller) {
        if (caller.isAnonymous()) {
            return Optional.empty();
        }
        // A JWT's name may be a user name that its owner can change; only "sub" is stable.
        return Optional.ofNullable(
                caller.getPrincipal() instanceof JsonWebToken jwt ? jwt.getSubject() : AdminToken.SUBJECT);
    }
}
