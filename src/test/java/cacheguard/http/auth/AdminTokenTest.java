package cacheguard.http.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.security.credential.TokenCredential;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AdminTokenTest {

    private record Settings(Optional<String> adminToken, Set<String> adminRoles) implements AdminConfig {}

    @Test
    void aShortTokenStopsTheStart() {
        assertThatThrownBy(() -> new AdminToken(new Settings(Optional.of("secret"), Set.of())))
                .hasMessageContaining("at least 16");
    }

    @Test
    void withoutAConfiguredTokenNoneIsAccepted() {
        TokenAuthenticationRequest empty = new TokenAuthenticationRequest(new TokenCredential("", "bearer"));

        assertThat(new AdminToken(new Settings(Optional.empty(), Set.of()))
                        .authenticate(empty, null)
                        .await()
                        .indefinitely())
                .isNull();
    }
}
