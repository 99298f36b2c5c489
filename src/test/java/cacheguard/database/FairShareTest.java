package cacheguard.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairShareTest {

    private final FairQueue queue = new FairQueue(new LaneLimits(4, 10, 1000, Duration.ofMinutes(1)));

    @Test
    void aClientThatIsAloneHasTheWholeLane() {
        add(14, "busy", null);

        assertThat(start()).hasSize(4);
        assertThat(queue.shed()).isNull();
    }

    @Test
    void aNewcomerDisplacesTheBusiestClientAndWaitsForOneTurn() {
        add(14, "busy", null);
        List<LaneCall<?>> running = start();

        add(1, "newcomer", null);

        assertThat(queue.shed().requester().client()).isEqualTo("busy");
        running.subList(0, 2).forEach(queue::finish);
        assertThat(start()).map(call -> call.requester().client()).containsExactly("busy", "newcomer");
    }

    @Test
    void oneRowTakesNeitherTheConnectionsNorTheQueueOfItsClientsOtherRows() {
        add(12, "editor", "locked");
        assertThat(start()).hasSize(2);

        List.of("a", "b", "c").forEach(row -> add(1, "editor", row));

        assertThat(start()).map(call -> call.requester().row()).containsExactly("a", "b");
        assertThat(queue.shed().requester().row()).isEqualTo("locked");
        assertThat(queue.removeAllFor("locked")).hasSize(9);
    }

    @Test
    void aClientMayUseTheWholeRateAndOthersStillGetIn() {
        FairRate rate = new FairRate(100, 0);

        assertThat(IntStream.range(0, 500).filter(i -> rate.tryAcquire("busy", 0)))
                .hasSize(100);
        assertThat(IntStream.range(0, 500).filter(i -> rate.tryAcquire("shopper" + i, 0)))
                .hasSize(10);
        assertThat(rate.tryAcquire("busy", Duration.ofSeconds(1).toNanos())).isTrue();
    }

    private void add(int count, String client, String row) {
        IntStream.range(0, count).forEach(i -> queue.add(new LaneCall<>(new Requester(client, row), () -> i)));
    }

    private List<LaneCall<?>> start() {
        return Stream.<LaneCall<?>>generate(queue::poll)
                .takeWhile(Objects::nonNull)
                .toList();
    }
}
