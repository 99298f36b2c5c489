package cacheguard.cache.breakdown;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.Source;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.Demand;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SingleFlightTest {

    @Test
    void aTripThatThrowsLeavesNoFlightBehind() {
        SingleFlight flights = new SingleFlight();
        Demand demand = new Demand("7", 0, false);
        Copy copy = Copy.unstamped(null, Source.DATABASE);

        assertThat(flights.join(demand, unused -> {
                    throw new StackOverflowError();
                }))
                .isCompletedExceptionally();

        assertThat(flights.join(demand, unused -> CompletableFuture.completedFuture(copy)))
                .isCompletedWithValue(copy);
    }
}
