package shop.catalog.stock.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import cacheguard.cache.GuardedCache;
import cacheguard.database.DatabaseGuard;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.StockLevel;

@QuarkusTest
class StockWritesTest {

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final AtomicInteger carriedOut = new AtomicInteger();

    @Inject
    StockBatchService service;

    @Inject
    DatabaseGuard origin;

    @Inject
    GuardedCache<Long, StockLevel> caches;

    @Inject
    ExecutorService executor;

    @Test
    void aWriteWithoutRoomIsRefusedAndItsPlaceComesBack() {
        StockWrites writes = writes(Duration.ofMinutes(1));
        CompletableFuture<Integer> gate = new CompletableFuture<>();
        CompletableFuture<Integer> first = writes.submit(write(gate::join)).subscribeAsCompletionStage();

        assertRefused(writes, "full");
        gate.complete(0);
        first.join();

        assertThat(writes.submit(write(carriedOut::incrementAndGet)).await().indefinitely())
                .isOne();
    }

    @Test
    void aWriteWhoseTurnComesTooLateIsNotCarriedOut() {
        assertRefused(writes(Duration.ofSeconds(-1)), "overdue");
    }

    @Test
    void aFailedTransactionLeavesTheLineOpen() {
        StockWrites writes = writes(Duration.ofMinutes(1));

        assertThatThrownBy(() -> writes.submit(write(() -> Math.negateExact(Integer.MIN_VALUE)))
                        .await()
                        .indefinitely())
                .isInstanceOf(ArithmeticException.class);

        assertThat(writes.submit(write(carriedOut::incrementAndGet)).await().indefinitely())
                .isOne();
    }

    private void assertRefused(StockWrites writes, String reason) {
        assertThatThrownBy(() -> writes.submit(write(carriedOut::incrementAndGet))
                        .await()
                        .indefinitely())
                .isInstanceOf(UnavailableException.class);
        assertThat(carriedOut).hasValue(0);
        assertThat(registry.counter("catalog.stock.writes.skipped", "reason", reason)
                        .count())
                .isOne();
    }

    private StockWrites writes(Duration maxWait) {
        return new StockWrites(new Limits(1, 1, 1, 1, maxWait), service, origin, caches, executor, registry);
    }

    private static StockWrite<Integer> write(Supplier<Integer> action) {
        return StockWrite.holding(Set.of(Long.MAX_VALUE), transaction -> action.get());
    }
}
