package shop.catalog.feed;

import cacheguard.UnavailableException;
import cacheguard.async.Batcher;
import cacheguard.async.EventLoop;
import cacheguard.async.Futures;
import cacheguard.async.Time;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.coherence.LogPlace;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import com.google.common.base.Suppliers;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import shop.catalog.feed.FeedRepository.Search;

/**
 * Serves readers in rounds, so that the database's work does not grow with their number. Those of one round share a
 * sync, the wait for the other instances and, if they stand at the same place, a search of the log.
 */
@Startup
@Singleton
class Rounds {

    /** Syncs take turns over all instances, so a reader that polls in a tight loop must not cause one after another. */
    private static final Duration PACE = Duration.ofMillis(50);

    private final Coherence coherence;
    private final DatabaseGuard database;
    private final FeedRepository repository;
    private final EventLoop loop;
    private final Time time;
    private final Batcher<Reader, Round> readers;
    private final AtomicLong visibleUpTo = new AtomicLong();
    private volatile long stockChangedAt;

    Rounds(
            Coherence coherence,
            ChangeIndex changes,
            DatabaseGuard database,
            FeedRepository repository,
            EventLoop loop,
            Time time) {
        this.coherence = coherence;
        this.database = database;
        this.repository = repository;
        this.loop = loop;
        this.time = time;
        this.readers = new Batcher<>(
                loop,
                Batcher.Limits.oneTrip(Integer.MAX_VALUE, Duration.ofSeconds(1)),
                joined -> begin().thenApply(round -> Collections.nCopies(joined.size(), round)));
        changes.follow("availability").onChange(change -> stockChangedAt = time.nanos());
        stockChangedAt = time.nanos();
    }

    /** Gives a round whose end lies after everything that was committed before this call. */
    Uni<Round> join(Reader reader) {
        return Futures.toUni(() -> readers.submit(reader));
    }

    private CompletableFuture<Round> begin() {
        return loop.after(PACE).thenCompose(paced -> coherence.renewLease()).thenApplyAsync(this::afterSync, loop);
    }

    private Round afterSync(boolean synced) {
        if (!synced) {
            throw new UnavailableException("The database cannot be reached.", null);
        }
        // In this order, so that the time is that of every change of stock up to the end.
        LogPlace end = coherence.place();
        return new Round(end, stockChangedAt + PolicyRules.SHORT_LIFE.toNanos());
    }

    /** The log as one sync found it. */
    final class Round {

        private final LogPlace end;
        private final long oldStockExpiresAt;
        private final SharedSearches<Optional<Found>> searches = new SharedSearches<>();
        private final Supplier<CompletableFuture<Void>> visible = Suppliers.memoize(this::becomeVisible);

        private Round(LogPlace end, long oldStockExpiresAt) {
            this.end = end;
            this.oldStockExpiresAt = oldStockExpiresAt;
        }

        LogPlace end() {
            return end;
        }

        Uni<Optional<Found>> find(String subject, Search search) {
            Supplier<Optional<Found>> work = () -> repository.find(search, end);
            Uni<Optional<Found>> own = database.call(Lane.SEARCH, work);
            return Futures.toUni(() -> searches.join(
                    subject, search, own::subscribeAsCompletionStage, () -> database.submit(Lane.SEARCH, work)));
        }

        /** Completes once no instance would answer a read with a value from before this place. */
        Uni<Void> awaitVisible(LogPlace place) {
            return place.position() <= visibleUpTo.get() ? Uni.createFrom().voidItem() : Futures.toUni(visible);
        }

        /** No change outdates a cached figure of stock, so that has to run out. */
        private CompletableFuture<Void> becomeVisible() {
            long millis = Math.max(
                    0, Duration.ofNanos(oldStockExpiresAt - time.nanos()).toMillis());
            return CompletableFuture.allOf(
                            coherence.awaitVisible().subscribeAsCompletionStage(),
                            loop.after(Duration.ofMillis(millis + 1)))
                    .thenRun(() -> visibleUpTo.accumulateAndGet(end.position(), Math::max));
        }
    }
}
