package cacheguard.cache.breakdown;

import cacheguard.async.Futures;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.Demand;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;

/** Lets concurrent reads of a key share one trip, unless the key has changed since that trip began. */
public final class SingleFlight {

    private record Flight(long minStamp, CompletableFuture<Copy> result) {}

    private final ConcurrentMap<String, Flight> flights = new ConcurrentHashMap<>();

    public CompletableFuture<Copy> join(Demand demand, Function<Demand, CompletableFuture<Copy>> trip) {
        Flight own = new Flight(demand.minStamp(), new CompletableFuture<>());
        Flight flight = flights.merge(
                demand.key(), own, (underWay, offered) -> underWay.minStamp >= offered.minStamp ? underWay : offered);
        if (flight.equals(own)) {
            // The flight ends before anyone hears of it, so that a failure is never handed to a later read.
            Futures.forward(
                    CompletableFuture.completedFuture(demand)
                            .thenCompose(trip)
                            .whenComplete((copy, failure) -> flights.remove(demand.key(), own)),
                    own.result);
        }
        return flight.result;
    }
}
