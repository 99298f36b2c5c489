package shop.catalog.stock;

import cacheguard.UnavailableException;
import cacheguard.cache.coherence.Coherence;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import shop.catalog.stock.idempotency.ReceiptService;
import shop.catalog.stock.reservation.Reservations;

/** The inventory's timed work. Every instance does it, so it goes on whichever of them are running. */
@Singleton
class StockHousekeeping {

    private final Reservations reservations;
    private final ReceiptService receipts;
    private final DatabaseGuard database;
    private final Coherence coherence;
    private volatile boolean stopping;

    StockHousekeeping(Reservations reservations, ReceiptService receipts, DatabaseGuard database, Coherence coherence) {
        this.reservations = reservations;
        this.receipts = receipts;
        this.database = database;
        this.coherence = coherence;
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> expireHolds() {
        return quietly(reservations.expireDue());
    }

    @Scheduled(every = "1m", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> pruneReceipts() {
        return quietly(database.call(Lane.ADMIN, receipts::prune)
                .repeat()
                .whilst(more -> more)
                .onItem()
                .ignoreAsUni());
    }

    void stop(@Observes ShutdownEvent event) {
        stopping = true;
    }

    /** An outage or a shutdown ends the run without a log line. The next run, here or elsewhere, catches up. */
    private Uni<Void> quietly(Uni<Void> run) {
        if (!coherence.databaseReachable()) {
            return Uni.createFrom().voidItem();
        }
        return run.onFailure(failure -> failure instanceof UnavailableException || stopping)
                .recoverWithNull();
    }
}
