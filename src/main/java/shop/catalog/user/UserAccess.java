package shop.catalog.user;

import cacheguard.cache.KeyFormat;
import cacheguard.http.auth.Caller;
import cacheguard.http.problem.ProblemException;
import jakarta.inject.Singleton;
import shop.catalog.Roles;

/** Lets users reach their own data, and user administrators anybody's. */
@Singleton
record UserAccess(Caller caller) {

    /** OpenID Connect allows a subject this long. */
    static final KeyFormat<String> ID = KeyFormat.text(255);

    /** Comes before any look-up, so that a refusal does not tell whether the user exists. */
    void require(String id) {
        if (!caller.has(Roles.USER_ADMIN) && !caller.subject().equals(id)) {
            throw ProblemException.of(403, "Another user's data needs the role " + Roles.USER_ADMIN + ".");
        }
        ID.require("id", id);
    }
}
