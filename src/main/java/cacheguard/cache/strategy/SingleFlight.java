package cacheguard.cache.strategy;

import cacheguard.async.Futures;
import cacheguard.cache.policy.Domain;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Lets concurrent reads of a key share one trip, unless the key has changed since that trip began. */
final class SingleFlight implements Tier {

    private record Flight(long minStamp, CompletableFuture<Found> result) {}

    private final Domain domain;
    private final Tier next;
    private final ConcurrentMap<String, Flight> flights = new ConcurrentHashMap<>();

    SingleFlight(Domain domain, Tier next) {
        this.domain = domain;
        this.next = next;
    }

    @Override
    public CompletableFuture<Found> read(Demand demand) {
        if (!domain.policy().singleFlight()) {
            return next.read(demand);
        }
        Flight own = new Flight(demand.minStamp(), new CompletableFuture<>());
        Flight flight = flights.merge(
                demand.key(), own, (underWay, offered) -> underWay.minStamp >= offered.minStamp ? underWay : offered);
        if (flight.equals(own)) {
            // The flight ends before anyone hears of it, so that a failure is never handed to a later read.
            Futures.forward(
                    next.read(demand).whenComplete((found, failure) -> flights.remove(demand.key(), own)), own.result);
        }
        return flight.result;
    }
}
