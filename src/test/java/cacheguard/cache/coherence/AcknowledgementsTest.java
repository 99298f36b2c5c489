package cacheguard.cache.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.coherence.ChangeLog.SyncReply;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AcknowledgementsTest {

    private final UUID first = new UUID(0, 1);
    private final UUID second = new UUID(0, 2);
    private final Acknowledgements acknowledgements = new Acknowledgements();
    private final CompletableFuture<Boolean> writer = new CompletableFuture<>();

    @Test
    void aWriterWaitsForEveryHolderByEitherRoute() {
        acknowledgements.synced(at(10, Map.of(first, 9L, second, 9L)), List.of(writer));
        acknowledgements.heard(first, 10);
        acknowledgements.heard(second, 9);
        assertThat(writer).isNotDone();

        acknowledgements.synced(at(11, Map.of(first, 9L, second, 10L)), List.of());
        assertThat(writer).isDone();
    }

    @Test
    void aHolderWhoseLeaseRanOutIsNoLongerAwaited() {
        acknowledgements.synced(at(10, Map.of(first, 9L)), List.of(writer));
        assertThat(writer).isNotDone();

        acknowledgements.synced(at(10, Map.of()), List.of());
        assertThat(writer).isDone();
    }

    @Test
    void anAcknowledgementMayComeBeforeTheSyncReturns() {
        acknowledgements.heard(first, 10);

        acknowledgements.synced(at(10, Map.of(first, 9L)), List.of(writer));

        assertThat(writer).isDone();
    }

    @Test
    void noWriteIsAnsweredJustAfterARestore() {
        acknowledgements.synced(at(10, Map.of()).unsettled(), List.of(writer));
        assertThat(writer).isNotDone();

        acknowledgements.synced(at(10, Map.of()), List.of());
        assertThat(writer).isDone();
    }

    private static SyncReply at(long position, Map<UUID, Long> others) {
        return new SyncReply(position, false, true, others, "epoch", 0);
    }
}
