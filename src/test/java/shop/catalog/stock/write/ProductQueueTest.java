package shop.catalog.stock.write;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.write.ProductQueue.Batch;

class ProductQueueTest {

    private static final long HOT = 99;

    private final ProductQueue<Set<Long>> queue =
            new ProductQueue<>(new Limits(3, 4, 10, 12, Duration.ZERO), Function.identity());

    @Test
    void aProductIsInOneBatchAtATime() {
        Batch<Set<Long>> first = start(HOT);
        offer(6, HOT);
        assertThat(queue.poll()).isNull();

        finish(first);

        assertThat(queue.poll().writes()).hasSize(4);
        assertThat(queue.poll()).isNull();
    }

    @Test
    void ordersThatShareOneHotProductTakeTwoBatchesAndLeaveTheRestAlone() {
        start(1L, HOT);
        start(2L, HOT);
        LongStream.rangeClosed(3, 8).forEach(other -> offer(1, other, HOT));
        assertThat(queue.poll()).isNull();

        assertThat(start(3L).writes()).containsExactly(Set.of(3L));
    }

    @Test
    void linesThatArriveTogetherStayApartWhileEachCanHaveABatch() {
        start(HOT);
        offer(2, 1L);
        offer(1, 2L);

        assertThat(queue.poll().writes()).containsExactly(Set.of(1L), Set.of(1L));
        assertThat(queue.poll().writes()).containsExactly(Set.of(2L));
    }

    @Test
    void linesThatWaitedShareABatchAheadOfAFlood() {
        Batch<Set<Long>> flood = start(HOT);
        start(1L);
        start(2L);
        offer(5, HOT);
        offer(1, 3L);
        offer(1, 4L);
        assertThat(queue.poll()).isNull();

        finish(flood);

        assertThat(queue.poll().writes()).containsExactly(Set.of(3L), Set.of(4L), Set.of(HOT), Set.of(HOT));
    }

    @Test
    void aFullLineLeavesRoomForOthersUntilTheQueueIsFull() {
        offer(10, HOT);
        assertThat(queue.offer(Set.of(1L, HOT))).isFalse();
        offer(2, 1L);
        assertThat(queue.offer(Set.of(2L))).isFalse();

        finish(queue.poll());

        assertThat(queue.size()).isEqualTo(8);
        offer(4, HOT);
    }

    @Test
    void aLineRestsWhileItsRowIsStuckAndThenSendsOneWrite() {
        offer(3, HOT);
        block(queue.poll(), HOT, "feed");
        assertThat(queue.poll()).isNull();

        queue.wake(write -> false, write -> false);
        Batch<Set<Long>> scout = queue.poll();
        assertThat(scout.writes()).hasSize(1);
        assertThat(scout.awaited()).isEmpty();

        finish(scout);
        assertThat(queue.poll().writes()).hasSize(2);
    }

    @Test
    void aWriteThatCanDoWithoutAStuckRowIsTriedAheadOfThoseThatCannot() {
        block(start(HOT), HOT, "feed");
        offer(1, 1L, HOT);
        offer(1, 2L, HOT);

        queue.wake(write -> false, write -> write.size() > 1);

        assertThat(queue.poll().writes()).containsExactly(Set.of(1L, HOT));
    }

    @Test
    void aRowThatChangesHandsIsWaitedForUntilThatFails() {
        block(start(HOT), HOT, "one sale");
        queue.wake(write -> false, write -> false);
        block(queue.poll(), HOT, "the next");

        Batch<Set<Long>> waiting = queue.poll();
        assertThat(waiting.awaited()).containsExactly(HOT);

        block(waiting, HOT, "frozen");
        assertThat(queue.poll()).isNull();
    }

    @Test
    void anOrderWaitsInTheLineOfItsLockedProduct() {
        block(start(1L, HOT), HOT, "feed");

        assertThat(start(1L).writes()).containsExactly(Set.of(1L));
    }

    @Test
    void lockedRowsCannotFillTheQueue() {
        for (long product = 1; product <= 12; product++) {
            block(start(product), product, "feed");
        }

        assertThat(queue.wake(write -> write.contains(1L), write -> false)).containsExactly(Set.of(1L), Set.of(12L));
        offer(2, HOT);
    }

    private void finish(Batch<Set<Long>> batch) {
        queue.finish(batch, List.of(), Map.of());
    }

    private void block(Batch<Set<Long>> batch, long product, String holder) {
        queue.finish(batch, batch.writes(), Map.of(product, holder));
    }

    private void offer(int times, Long... products) {
        for (int i = 0; i < times; i++) {
            assertThat(queue.offer(Set.of(products))).isTrue();
        }
    }

    private Batch<Set<Long>> start(Long... products) {
        offer(1, products);
        return requireNonNull(queue.poll());
    }
}
