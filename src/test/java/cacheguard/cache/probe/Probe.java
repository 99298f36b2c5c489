package cacheguard.cache.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.cache.Answer;
import cacheguard.cache.Client;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.policy.Domain;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A cache of the probe table with its own memory, as another instance would have, over the shared servers. */
public record Probe<C extends GuardedCache>(C cache, ProbeLoader loader, Domain domain) {

    public static final String ABSENT = "(absent)";

    public static String value(Answer answer) {
        return answer.document() == null ? ABSENT : new String(answer.document().json(), UTF_8).replace("\"", "");
    }

    public CompletableFuture<Answer> begin(String key) {
        return cache.get(key, Client.INTERNAL);
    }

    public List<CompletableFuture<Answer>> begin(String key, int times) {
        return Stream.generate(() -> begin(key)).limit(times).toList();
    }

    public Answer answer(String key) {
        return begin(key).join();
    }

    public String read(String key) {
        return value(answer(key));
    }

    public long total(CacheEvent event) {
        return domain.metrics().total(event);
    }
}
