package shop.catalog.product.search.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cacheguard.cache.coherence.Change;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.SyncConfig;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import shop.catalog.product.search.index.Backlog.Work;

@QuarkusTest
class BacklogTest {

    @Inject
    SyncConfig sync;

    @Test
    void changesThatArriveTogetherStartOneScan() throws Exception {
        ChangeIndex changes = new ChangeIndex(sync);
        Backlog backlog = new Backlog(changes);
        backlog.listen();
        FutureTask<Work> taken = new FutureTask<>(() -> backlog.take(Duration.ZERO));
        Thread follower = new Thread(taken);
        changes.follow("availability").onChange(first -> {
            follower.start();
            await().until(() -> taken.isDone() || follower.getState() == Thread.State.BLOCKED);
        });

        changes.apply(List.of(new Change(1, "availability", null, true), new Change(2, "products", null, true)));

        assertThat(taken.get().allProducts).isTrue();
        assertThat(taken.get().position).isEqualTo(2);
        assertThat(backlog.take(Duration.ZERO).isEmpty()).isTrue();
    }
}
