package cacheguard.async;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Batcher.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class BatcherTest {

    private static final Duration FOR_EVER = Duration.ofHours(1);

    private record Trip(List<Integer> items, CompletableFuture<List<String>> reply) {}

    private final List<Trip> trips = new ArrayList<>();
    private final Batcher<Integer, String> batcher = within(Limits.oneTrip(3, FOR_EVER));

    @Test
    void whatQueuesDuringATripLeavesTogetherAfterIt() {
        batcher.submit(1);
        CompletableFuture<String> second = batcher.submit(2);
        CompletableFuture<String> third = batcher.submit(3);
        assertThat(trips).extracting(Trip::items).containsExactly(List.of(1));

        trips.get(0).reply().complete(List.of("a"));
        assertThat(trips.get(1).items()).containsExactly(2, 3);
        trips.get(1).reply().complete(List.of("b", "c"));

        assertThat(second).isCompletedWithValue("b");
        assertThat(third).isCompletedWithValue("c");
    }

    @Test
    void furtherTripsLeaveUpToTheLimitAndWhicheverEndsMakesRoom() {
        List.of(1, 2, 3, 4).forEach(within(new Limits(2, 1, 100, FOR_EVER))::submit);
        assertThat(trips).extracting(Trip::items).containsExactly(List.of(1), List.of(2));

        trips.get(1).reply().complete(List.of("b"));

        assertThat(trips).extracting(Trip::items).containsExactly(List.of(1), List.of(2), List.of(3, 4));
    }

    @Test
    void aSmallBatchLeavesOnlyWhenNoTripIsUnderWay() {
        List.of(1, 2, 3, 4).forEach(within(new Limits(2, 2, 100, FOR_EVER))::submit);

        trips.get(0).reply().complete(List.of("a"));
        assertThat(trips).extracting(Trip::items).containsExactly(List.of(1), List.of(2, 3));

        trips.get(1).reply().complete(List.of("b", "c"));
        assertThat(trips).extracting(Trip::items).containsExactly(List.of(1), List.of(2, 3), List.of(4));
    }

    @Test
    void stalledTripsOneAfterAnotherHoldUpNothingForGood() {
        List<Integer> sent = new CopyOnWriteArrayList<>();
        Batcher<Integer, String> impatient =
                new Batcher<>(Runnable::run, Limits.oneTrip(100, Duration.ofMillis(20)), items -> {
                    sent.addAll(items);
                    return new CompletableFuture<>();
                });

        for (int item : List.of(1, 2, 3)) {
            impatient.submit(item);
            eventually("the item leaves").until(() -> sent.contains(item));
        }

        assertThat(sent).containsExactly(1, 2, 3);
    }

    @Test
    void aFullBatchDoesNotWait() {
        List.of(1, 2, 3, 4, 5).forEach(batcher::submit);

        assertThat(trips).extracting(Trip::items).containsExactly(List.of(1), List.of(2, 3, 4));
    }

    @Test
    void aFailedTripFailsOnlyItsOwnItems() {
        CompletableFuture<String> first = batcher.submit(1);
        CompletableFuture<String> second = batcher.submit(2);

        trips.get(0).reply().completeExceptionally(new IllegalStateException());
        trips.get(1).reply().complete(List.of("b"));

        assertThat(first).isCompletedExceptionally();
        assertThat(second).isCompletedWithValue("b");
    }

    private Batcher<Integer, String> within(Limits limits) {
        return new Batcher<>(Runnable::run, limits, items -> {
            Trip trip = new Trip(items, new CompletableFuture<>());
            trips.add(trip);
            return trip.reply();
        });
    }
}
