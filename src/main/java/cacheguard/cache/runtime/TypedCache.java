package cacheguard.cache.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.async.Futures;
import cacheguard.cache.Answer;
import cacheguard.cache.Batch;
import cacheguard.cache.Client;
import cacheguard.cache.Document;
import cacheguard.cache.Documents;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.Source;
import cacheguard.cache.TooLargeException;
import cacheguard.cache.metrics.Traffic;
import cacheguard.cache.penetration.ClientLimit;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.CacheReader;
import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A domain's cache as the application sees it: typed, and with every read counted once. */
public record TypedCache<K, V>(
        Declaration<K, V> declared,
        Traffic traffic,
        CacheReader reader,
        Function<Collection<String>, Uni<Void>> eviction,
        ClientLimit clientLimit,
        ClientSource clients)
        implements GuardedCache<K, V>, CacheReader {

    private static final byte[] BEFORE_ITEMS = "{\"items\":[".getBytes(UTF_8);
    private static final byte[] BETWEEN_ITEMS = ",".getBytes(UTF_8);
    private static final byte[] BEFORE_MISSING = "],\"missing\":".getBytes(UTF_8);
    private static final byte[] END = "}".getBytes(UTF_8);

    public KeyFormat<K> keys() {
        return declared.format();
    }

    public String noun() {
        return declared.guarded().noun();
    }

    @Override
    public @Nullable Copy peek(String key) {
        Copy copy = reader.peek(key);
        if (copy != null) {
            traffic.answered(key, copy);
        }
        return copy;
    }

    @Override
    public CompletableFuture<Copy> read(String key, Client client) {
        return traffic.watch(key, clientLimit.unlessBlocked(client, () -> reader.read(key, client)));
    }

    @Override
    public Uni<Map<K, V>> getAllAsync(Collection<K> wanted) {
        List<K> keys = wanted.stream()
                .distinct()
                .filter(key -> keys().parse(key.toString()) != null)
                .toList();
        // Deferred, so that a Uni which is kept or retried reads when it is subscribed to.
        return Uni.createFrom()
                .deferred(() -> readAll(keys, () -> Uni.createFrom().item(Client.INTERNAL)))
                .map(copies -> {
                    Map<K, V> found = new LinkedHashMap<>();
                    for (int i = 0; i < keys.size(); i++) {
                        Document document = copies.get(i).document();
                        if (document != null) {
                            found.put(keys.get(i), declared.valueType().read(document));
                        }
                    }
                    return found;
                });
    }

    @Override
    public Uni<Answer<V>> answer(String key) {
        return readAll(List.of(keys().require("id", key)), clients)
                .map(copies ->
                        new Answer<>(copies.get(0).document(), copies.get(0).source(), declared.valueType()));
    }

    @Override
    public Uni<Answer<Batch<K, V>>> answerAll(@Nullable String list) {
        List<K> keys = keys().requireAll("ids", list);
        return readAll(keys, clients).map(copies -> batch(keys, copies));
    }

    @Override
    public Uni<Void> evict(Collection<K> keys) {
        return eviction.apply(keys.stream().map(String::valueOf).toList());
    }

    /** Asks who the client is only after a miss, so that hits never pay for verifying a token. */
    private Uni<List<Copy>> readAll(List<K> keys, ClientSource sender) {
        List<String> texts = keys.stream().map(String::valueOf).toList();
        List<Copy> known =
                texts.stream().map(this::peek).takeWhile(Objects::nonNull).toList();
        if (known.size() == texts.size()) {
            boolean fits =
                    known.size() < 2 || known.stream().mapToLong(Copy::bytes).sum() <= BatchRead.MAX_BYTES;
            return fits
                    ? Uni.createFrom().item(known)
                    : Uni.createFrom().failure(new TooLargeException(BatchRead.MAX_BYTES));
        }
        return sender.current()
                .chain(client -> Futures.toUni(() -> BatchRead.of(Stream.concat(
                                known.stream().map(CompletableFuture::completedFuture),
                                texts.stream().skip(known.size()).map(key -> read(key, client)))
                        .toList())));
    }

    /** Joins the cached bytes as they are, since reading and writing them again would be most of the work. */
    private Answer<Batch<K, V>> batch(List<K> keys, List<Copy> copies) {
        List<byte[]> parts = new ArrayList<>(List.of(BEFORE_ITEMS));
        List<K> missing = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Document document = copies.get(i).document();
            if (document == null) {
                missing.add(keys.get(i));
            } else {
                parts.addAll(parts.size() == 1 ? List.of(document.json()) : List.of(BETWEEN_ITEMS, document.json()));
            }
        }
        Documents documents = new Documents(declared.valueType().mapper());
        parts.addAll(List.of(BEFORE_MISSING, documents.of(missing).json(), END));
        Source farthest = Collections.max(Lists.transform(copies, Copy::source));
        return new Answer<>(new Document(Bytes.concat(parts.toArray(byte[][]::new))), farthest, declared.batchType());
    }
}
