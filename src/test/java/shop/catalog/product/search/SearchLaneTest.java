package shop.catalog.product.search;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Futures;
import cacheguard.support.Unchecked;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shop.catalog.product.search.index.IndexRefusals;

class SearchLaneTest {

    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    private volatile CompletableFuture<Boolean> pause = completedFuture(true);
    private final SearchLane lane = new SearchLane(
            1, Duration.ofMinutes(5), new IndexRefusals(meters), Runnable::run, new Handover(() -> pause));
    private final List<String> served = new CopyOnWriteArrayList<>();

    @AfterEach
    void close() {
        lane.close();
    }

    @Test
    void aFloodIsRefusedAndAnotherClientHasTheNextTurnButOne() {
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        Futures.ignore(lane.submit("flood", () -> completedFuture(started.complete(true) && released.join())));
        started.join();
        List<CompletableFuture<Boolean>> flood = Stream.generate(() -> list("flood"))
                .limit(SearchLane.MAX_WAITING + 5)
                .toList();
        CompletableFuture<Boolean> shopper = list("shopper");

        assertThat(flood)
                .filteredOn(CompletableFuture::isCompletedExceptionally)
                .hasSize(6);
        assertThat(meters.counter("catalog.index.refusals", "reason", "busy").count())
                .isEqualTo(6);
        released.complete(true);
        shopper.join();
        assertThat(served.indexOf("shopper")).isOne();
    }

    @Test
    void onlyAFewListsWaitForTheirItemsAtOnce() {
        CompletableFuture<Boolean> loaded = new CompletableFuture<>();
        CountDownLatch loading = new CountDownLatch(1 + SearchLane.MAX_LOADING);
        for (int i = 0; i <= SearchLane.MAX_LOADING; i++) {
            Futures.ignore(lane.submit("flood", () -> {
                loading.countDown();
                return loaded;
            }));
        }
        CompletableFuture<Boolean> ranAfterTheLoads = lane.submit("flood", () -> completedFuture(loaded.isDone()));
        Unchecked.run(loading::await);

        loaded.complete(true);

        assertThat(ranAfterTheLoads.join()).isTrue();
    }

    @Test
    void resultsWaitForEachOtherOnlyWhileFurtherListsDo() {
        pause = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        CompletableFuture<Boolean> first = lane.submit("shopper", () -> completedFuture(released.join()));
        CompletableFuture<Boolean> second = list("shopper");
        CompletableFuture<Boolean> last = list("shopper");

        released.complete(true);
        last.join();
        assertThat(List.of(first, second)).noneMatch(CompletableFuture::isDone);

        pause.complete(true);
        assertThat(List.of(first, second)).allMatch(CompletableFuture::isDone);
    }

    private CompletableFuture<Boolean> list(String client) {
        return lane.submit(client, () -> completedFuture(served.add(client)));
    }
}
