package cacheguard.cache.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.cache.Client;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.CacheReader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A cache of the probe table with its own memory, as another instance would have, over the shared servers. */
public record Probe<C extends CacheReader>(C cache, ProbeLoader loader, Domain domain) {

    public static final String ABSENT = "(absent)";

    public static String value(Copy answer) {
        return answer.document() == null ? ABSENT : new String(answer.document().json(), UTF_8).replace("\"", "");
    }

    public CompletableFuture<Copy> begin(String key) {
        return cache.read(key, Client.INTERNAL);
    }

    public List<CompletableFuture<Copy>> begin(String key, int times) {
        return Stream.generate(() -> begin(key)).limit(times).toList();
    }

    public Copy answer(String key) {
        return begin(key).join();
    }

    public String read(String key) {
        return value(answer(key));
    }

    public long total(CacheEvent event) {
        return domain.metrics().total(event);
    }
}
