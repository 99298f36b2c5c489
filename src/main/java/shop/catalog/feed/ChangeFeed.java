package shop.catalog.feed;

import static java.util.Objects.requireNonNull;

import cacheguard.async.EventLoop;
import cacheguard.async.Futures;
import cacheguard.async.Time;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.LogPlace;
import cacheguard.http.problem.ProblemException;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.shutdown.ShutdownConfig;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import shop.catalog.feed.FeedRepository.Search;
import shop.catalog.feed.Rounds.Round;

/**
 * A whole read of the feed, from top to bottom.
 *
 * <p>A change is told only once, so it is told only when every instance shows it. A reader that fetched the old value
 * would keep it for good.
 */
@Startup
@Singleton
class ChangeFeed {

    /** What one round has brought, and whether that is the answer. */
    private record Step(Found found, boolean last) {}

    private final Rounds rounds;
    private final WaitingRoom room;
    private final EventLoop loop;
    private final Time time;

    ChangeFeed(Rounds rounds, ChangeIndex changes, EventLoop loop, Time time, MeterRegistry meters) {
        this.rounds = rounds;
        this.room = new WaitingRoom(loop);
        this.loop = loop;
        this.time = time;
        for (Audience audience : Audience.values()) {
            for (String domain : audience.typesByDomain().keySet()) {
                changes.follow(domain).onChange(change -> room.changed(audience, change.position()));
            }
            // Whatever was applied until now may have concerned it.
            room.changed(audience, changes.position());
        }
        meters.gauge("catalog.feed.waiting", room, WaitingRoom::size);
    }

    /** Gives no item, and the place from which to follow. */
    Uni<Found> now(Reader reader) {
        return rounds.join(reader)
                .call(round -> round.awaitVisible(round.end()))
                .map(round -> Found.nothing(round.end()));
    }

    /** Gives the next items, or none if the log has none for this reader within the wait. */
    Uni<Found> after(Reader reader, LogPlace cursor, Duration wait) {
        long deadline = time.nanos() + wait.toNanos();
        AtomicReference<LogPlace> place = new AtomicReference<>(cursor);
        return rounds.join(reader)
                .chain(round -> find(reader, requireNonNull(place.get()), round)
                        .chain(found -> decide(reader, found, round, deadline)))
                .invoke(step -> place.set(step.found().next()))
                .repeat()
                .whilst(step -> !step.last())
                .collect()
                .last()
                .map(Step::found);
    }

    /** The instance waits for the requests under way once its delay is over, so the readers go then. */
    void stop(@Observes ShutdownDelayInitiatedEvent event, ShutdownConfig config) {
        Duration delay = config.delay().orElse(Duration.ZERO);
        Futures.whenDone(loop.after(delay.plusMillis(1)), (passed, failure) -> room.close());
    }

    private Uni<Found> find(Reader reader, LogPlace after, Round round) {
        if (!round.end().covers(after)) {
            throw gone("The cursor is from another database, or from before a restore.");
        }
        if (after.equals(round.end()) || !room.hasNews(reader.audience(), after.position())) {
            return Uni.createFrom().item(Found.nothing(round.end()));
        }
        return round.find(reader.subject(), new Search(reader.audience(), after.position(), reader.limit()))
                .map(found -> found.orElseThrow(() -> gone("The cursor is older than the changes that are kept.")));
    }

    private Uni<Step> decide(Reader reader, Found found, Round round, long deadline) {
        LogPlace next = found.next();
        if (!found.items().isEmpty()) {
            return round.awaitVisible(next).replaceWith(new Step(found, true));
        }
        if (!next.equals(round.end())) {
            return Uni.createFrom().item(new Step(found, false));
        }
        CompletableFuture<OptionalLong> seat =
                room.enter(reader, next.position(), Duration.ofNanos(deadline - time.nanos()));
        return Futures.toUni(() -> seat)
                .onCancellation()
                .invoke(() -> seat.complete(OptionalLong.empty()))
                .map(news -> new Step(Found.nothing(next.at(news.orElse(next.position()))), news.isEmpty()));
    }

    private static ProblemException gone(String cause) {
        return ProblemException.of(410, cause + " Take a new one from GET /changes, then read everything again.");
    }
}
