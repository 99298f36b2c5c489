package cacheguard.cache.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.CacheLoader;
import cacheguard.cache.Document;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BatchedLoaderTest extends ProbeFixture {

    private record FailingOnBad(String domain, Exception cause) implements CacheLoader<String> {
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
    void anOutageIsNotTriedAgainKeyByKey() {
        Domain domain = stamped().domain();

        assertThat(loadGoodAndBadTogether(domain, new SQLException("gone", "08006")))
                .allSatisfy(load -> assertThatThrownBy(load::join).hasCauseInstanceOf(UnavailableException.class));
        assertThat(domain.metrics().total(CacheEvent.LOADS)).isOne();
    }

    private List<CompletableFuture<Optional<Document>>> loadGoodAndBadTogether(Domain domain, Exception cause) {
        CompletableFuture<Void> queued = new CompletableFuture<>();
        BatchedLoader loader =
                batched(new FailingOnBad("probe", cause), domain, task -> Futures.ignore(queued.thenRun(task)));
        List<CompletableFuture<Optional<Document>>> loads =
                Stream.of("good", "bad").map(loader::load).toList();
        queued.complete(null);
        return loads;
    }
}
