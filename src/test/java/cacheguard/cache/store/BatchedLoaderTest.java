package cacheguard.cache.store;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.CacheLoader;
import cacheguard.cache.Document;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.probe.ProbeFixture;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BatchedLoaderTest extends ProbeFixture {

    private record FailingOnBad(Exception cause) implements CacheLoader<String, String> {
        @Override
        public KeyFormat<String> keys() {
            return KeyFormat.text(10);
        }

        @Override
        public Map<String, String> load(Set<String> keys) {
            if (keys.contains("bad")) {
                throw new IllegalStateException(cause);
            }
            return Map.of("good", "value");
        }
    }

    @Test
    void aRowThatCannotBeReadFailsOnlyItsOwnReaders() {
        List<CompletableFuture<Optional<Document>>> loads =
                loadGoodAndBadTogether(stamped().domain(), new NumberFormatException("unreadable"));

        assertThat(loads.get(0).join()).isPresent();
        assertThatThrownBy(loads.get(1)::join).hasRootCauseMessage("unreadable");
    }

    @Test
    void anUnreadableRowAmongFiveHundredIsFoundInAFewQueries() {
        Domain domain = stamped().domain();
        List<String> keys = IntStream.range(0, 500)
                .mapToObj(i -> i == 321 ? "bad" : "k" + i)
                .toList();

        List<CompletableFuture<Optional<Document>>> loads = loadTogether(domain, new NumberFormatException(), keys);

        eventually("every load ends").until(() -> loads.stream().allMatch(CompletableFuture::isDone));
        assertThat(loads)
                .filteredOn(CompletableFuture::isCompletedExceptionally)
                .containsExactly(loads.get(321));
        assertThat(domain.metrics().total(CacheEvent.LOADS)).isLessThanOrEqualTo(1 + 2 * 9);
    }

    @Test
    void anOutageIsNotTriedAgainKeyByKey() {
        Domain domain = stamped().domain();

        assertThat(loadGoodAndBadTogether(domain, new SQLException("gone", "08006")))
                .allSatisfy(load -> assertThatThrownBy(load::join).hasCauseInstanceOf(UnavailableException.class));
        assertThat(domain.metrics().total(CacheEvent.LOADS)).isOne();
    }

    private List<CompletableFuture<Optional<Document>>> loadGoodAndBadTogether(Domain domain, Exception cause) {
        return loadTogether(domain, cause, List.of("good", "bad"));
    }

    private List<CompletableFuture<Optional<Document>>> loadTogether(
            Domain domain, Exception cause, List<String> keys) {
        CompletableFuture<Void> queued = new CompletableFuture<>();
        BatchedLoader loader = batched(new FailingOnBad(cause), domain, task -> Futures.ignore(queued.thenRun(task)));
        List<CompletableFuture<Optional<Document>>> loads =
                keys.stream().map(loader::load).toList();
        queued.complete(null);
        return loads;
    }
}
