package cacheguard.http.auth;

import cacheguard.Service;
import io.smallrye.config.ConfigMapping;
import java.util.Optional;
import java.util.Set;

/** The token that needs no identity provider. */
@ConfigMapping(prefix = Service.NAME)
public interface AdminConfig {

    /** A bearer token of at least 16 characters, for operators and scripts. */
    Optional<String> adminToken();

    /** The roles that the admin token holds. */
    Set<String> adminRoles();
}
