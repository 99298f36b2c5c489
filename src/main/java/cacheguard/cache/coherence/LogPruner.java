package cacheguard.cache.coherence;

import cacheguard.UnavailableException;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Keeps the change log as short as its retention. Every instance may run this at once. */
@Singleton
record LogPruner(ChangeLog log, DatabaseGuard database, SyncConfig config) {

    @Scheduled(every = "10s", delayed = "5s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> prune() {
        return database.call(Lane.ADMIN, () -> log.prune(config.retention()))
                .chain(more -> more ? prune() : Uni.createFrom().voidItem())
                .onFailure(UnavailableException.class)
                .recoverWithNull();
    }
}
