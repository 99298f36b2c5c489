package cacheguard.cache.coherence;

import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.agroal.api.AgroalDataSource;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collection;

/** Outdates copies on every instance by logging a change that did not happen. Loads under way are covered too. */
@Singleton
public class Invalidations {

    private final ChangeLog log;
    private final DatabaseGuard origin;
    private final Coherence coherence;

    Invalidations(AgroalDataSource pool, DatabaseGuard origin, Coherence coherence) {
        this.log = new ChangeLog(pool);
        this.origin = origin;
        this.coherence = coherence;
    }

    /** The keys count as added, in case a filter has missed them. */
    public Uni<Void> evict(String domain, Collection<String> keys) {
        return visibly(() -> keys.forEach(key -> log.append(domain, key, true)));
    }

    /** Outdates every copy of the domain, and with {@code filtersToo} has its filters rebuilt. */
    public Uni<Void> flush(String domain, boolean filtersToo) {
        return visibly(() -> log.append(domain, null, filtersToo));
    }

    private Uni<Void> visibly(Runnable change) {
        return origin.run(Lane.ADMIN, change).chain(coherence::awaitVisible);
    }
}
