package cacheguard.cache.strategy;

import java.util.concurrent.CompletableFuture;

/** One step of the read path. Each either finds a copy that meets the demand, or asks the tier that it wraps. */
interface Tier {

    CompletableFuture<Found> read(Demand demand);
}
