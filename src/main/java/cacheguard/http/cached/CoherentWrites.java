package cacheguard.http.cached;

import cacheguard.cache.coherence.Coherence;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.util.Set;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Holds back the answer to a write until no instance can serve what it replaced. */
class CoherentWrites {

    /**
     * These refuse the request itself, or leave its outcome open: a 503 must be quick, and no wait could cover a commit
     * that is still to come. Any other status may tell of a commit: this call's, or that of its first try.
     */
    private static final Set<Integer> NO_PROMISE = Set.of(400, 401, 403, 413, 415, 503);

    private final Coherence coherence;

    CoherentWrites(Coherence coherence) {
        this.coherence = coherence;
    }

    @CoherentWrite
    @ServerResponseFilter
    Uni<Void> awaitVisible(ContainerResponseContext response) {
        return NO_PROMISE.contains(response.getStatus()) ? Uni.createFrom().voidItem() : coherence.awaitVisible();
    }
}
