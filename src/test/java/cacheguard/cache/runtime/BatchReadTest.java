package cacheguard.cache.runtime;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.TooLargeException;
import cacheguard.cache.store.Copy;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchReadTest {

    private static final Copy MEBIBYTE = Copy.unstamped(new Document(new byte[1 << 20]), Source.L2);

    @Test
    void aRefusedPartDoesNotWaitForAStalledOne() {
        CompletableFuture<Copy> refused = new CompletableFuture<>();
        CompletableFuture<List<Copy>> whole = BatchRead.of(List.of(new CompletableFuture<>(), refused));
        assertThat(whole).isNotDone();

        refused.completeExceptionally(new IllegalStateException());

        assertThat(whole).isCompletedExceptionally();
    }

    @Test
    void aBatchIsRefusedAsSoonAsItIsTooLarge() {
        assertThatThrownBy(() -> waitingFor(new CompletableFuture<>(), 17).getNow(null))
                .hasCauseInstanceOf(TooLargeException.class);
    }

    @Test
    void waitingBatchesShareOneBoundAndGiveItBack() {
        CompletableFuture<Copy> last = new CompletableFuture<>();
        List<CompletableFuture<List<Copy>>> admitted = List.of(waitingFor(last, 15), waitingFor(last, 15));

        assertThatThrownBy(() -> waitingFor(last, 15).getNow(null)).hasCauseInstanceOf(UnavailableException.class);

        last.complete(MEBIBYTE);
        assertThat(admitted).allSatisfy(batch -> assertThat(batch.join()).hasSize(16));
        assertThat(waitingFor(last, 15).join()).hasSize(16);
    }

    private static CompletableFuture<List<Copy>> waitingFor(CompletableFuture<Copy> last, int mebibytes) {
        return BatchRead.of(
                Stream.concat(Collections.nCopies(mebibytes, completedFuture(MEBIBYTE)).stream(), Stream.of(last))
                        .toList());
    }
}
