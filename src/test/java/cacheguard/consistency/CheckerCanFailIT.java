package cacheguard.consistency;

import static cacheguard.tested.Tested.NAMED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.CopyCodec;
import cacheguard.consistency.history.CheckedDomain;
import cacheguard.consistency.history.HistoryChecker;
import cacheguard.consistency.history.Symptom;
import cacheguard.support.Call;
import cacheguard.support.Reply;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A checker that cannot fail proves nothing. These break the promises from outside, and expect it to notice. */
class CheckerCanFailIT extends OnThreeInstances {

    @Test
    void onAnOldCopyWithANewStamp() {
        assertThatThrownBy(() -> {
                    try (HistoryChecker checker = HistoryChecker.started(all, List.of(new Restamped()))) {
                        checker.runUntil("a violation ends the run", () -> false);
                    } finally {
                        // Nothing else would ever replace the forged copies.
                        redis.command("FLUSHALL");
                    }
                })
                .hasMessageContaining("outdated read");
    }

    @Test
    void onAStaleAnswerThatIsNotExcused() {
        assertThatThrownBy(() -> {
                    try (HistoryChecker checker = startChecker()) {
                        checker.excusing(Set.of(Symptom.FAILURE), all, () -> {
                            stack.databaseLink().cut();
                            checker.runUntil("it answers stale", () -> checker.staleReads() > 0);
                            stack.databaseLink().resume();
                        });
                    }
                })
                .hasMessageContaining("unexcused stale answer");
    }

    @Test
    void onAFailedRequestThatIsNotExcused() {
        assertThatThrownBy(() -> {
                    try (HistoryChecker checker = startChecker()) {
                        checker.excusing(Set.of(Symptom.STALE), all, () -> {
                            stack.databaseLink().cut();
                            checker.runUntil("a violation ends the run", () -> false);
                        });
                    }
                })
                .hasMessageContaining("unexcused failure");
    }

    /** Before each write, puts the value that it replaces into Redis under a stamp that no change will reach. */
    private final class Restamped implements CheckedDomain {

        @Override
        public Call update(String key, String value) {
            Item item = new Item(NAMED, key);
            Reply old = item.read(stack.first());
            if (old.succeeded()) {
                String redisKey = CopyKeys.copy(stack, item);
                Copy forged = new Copy(
                        new Document(old.body().getBytes(UTF_8)),
                        Long.MAX_VALUE,
                        System.currentTimeMillis() + 60_000,
                        Source.L2);
                String bytes = HexFormat.of().withPrefix("\\x").formatHex(CopyCodec.encode(redisKey, forged));
                redis.command("--quoted-input", "SET", redisKey, '"' + bytes + '"');
            }
            return NAMED.update(key, value);
        }

        @Override
        public String path(String key) {
            return NAMED.path(key);
        }

        @Override
        public String valueOf(JsonNode body) {
            return NAMED.valueOf(body);
        }
    }
}
