package cacheguard.http.cached;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.coherence.Coherence;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.lang.reflect.Proxy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class CoherentWritesTest {

    @Inject
    Coherence coherence;

    @ParameterizedTest
    @CsvSource({"200, true", "404, true", "409, true", "412, true", "400, false", "403, false", "503, false"})
    void onlyAnAnswerThatMayTellOfACommitWaits(int status, boolean waits) {
        ContainerResponseContext response = (ContainerResponseContext) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ContainerResponseContext.class},
                (proxy, method, arguments) -> status);

        Uni<Void> wait = new CoherentWrites(coherence).awaitVisible(response);

        // Mutiny has one instance for "nothing to wait for".
        assertThat(wait != Uni.createFrom().voidItem()).isEqualTo(waits);
    }
}
