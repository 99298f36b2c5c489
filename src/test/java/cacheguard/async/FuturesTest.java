package cacheguard.async;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FuturesTest {

    @Test
    void aRefusedPartDoesNotWaitForAStalledOne() {
        CompletableFuture<String> refused = new CompletableFuture<>();
        CompletableFuture<List<String>> whole = Futures.allOrFirstFailure(List.of(new CompletableFuture<>(), refused));
        assertThat(whole).isNotDone();

        refused.completeExceptionally(new IllegalStateException());

        assertThat(whole).isCompletedExceptionally();
    }
}
