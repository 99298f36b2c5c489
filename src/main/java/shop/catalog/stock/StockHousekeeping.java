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
import java.util.function.Supplier;
import shop.catalog.stock.idempotency.ReceiptRepository;
import shop.catalog.stock.reservation.ReservationConfig;
import shop.catalog.stock.reservation.ReservationRecordService;
import shop.catalog.stock.reservation.Reservations;

/** The inventory's timed work. Every instance does it, so it goes on whichever of them are running. */
@Singleton
class StockHousekeeping {

    private final Reservations reservations;
    private final ReservationRecordService records;
    private final ReservationConfig config;
    private final ReceiptRepository receipts;
    private final DatabaseGuard database;
    private final Coherence coherence;
    private volatile boolean stopping;

    StockHousekeeping(
            Reservations reservations,
            ReservationRecordService records,
            ReservationConfig config,
            ReceiptRepository receipts,
            DatabaseGuard database,
            Coherence coherence) {
        this.reservations = reservations;
        this.records = records;
        this.config = config;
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
        return prune(receipts::prune);
    }

    @Scheduled(every = "1m", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> pruneHolds() {
        return config.retention()
                .map(retention -> prune(() -> records.prune(retention)))
                .orElse(Uni.createFrom().voidItem());
    }

    void stop(@Observes ShutdownEvent event) {
        stopping = true;
    }

    /** Repeats a short transaction for as long as it says that more may be left. */
    private Uni<Void> prune(Supplier<Boolean> step) {
        return quietly(database.call(Lane.ADMIN, step)
                .repeat()
                .whilst(more -> more)
                .onItem()
                .ignoreAsUni());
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
