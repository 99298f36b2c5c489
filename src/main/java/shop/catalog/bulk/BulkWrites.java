package shop.catalog.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.UnavailableException;
import cacheguard.http.auth.Caller;
import cacheguard.http.json.JsonItem;
import cacheguard.http.json.StrictJson;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.idempotency.IdempotencyKeys;
import shop.catalog.stock.idempotency.IdempotentCall;

/**
 * Carries out a bulk write as a series of short transactions, so that no lock or connection is held for long. Each
 * commits its own receipt, so an item is applied once wherever the series breaks off.
 */
@Singleton
public class BulkWrites {

    public static final int MAX_ITEMS = 10_000;
    public static final int MAX_BYTES = 8 << 20;

    private final StrictJson json;
    private final ObjectWriter sorted;
    private final IdempotencyKeys keys;
    private final Caller caller;
    private final ExecutorService executor;
    private final BulkRoom room = new BulkRoom(Runtime.getRuntime().maxMemory() / 4);

    BulkWrites(StrictJson json, ObjectMapper mapper, IdempotencyKeys keys, Caller caller, ExecutorService executor) {
        this.json = json;
        this.sorted = mapper.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);
        this.keys = keys;
        this.caller = caller;
        this.executor = executor;
    }

    /**
     * Gives the JSON of a {@link BulkAnswer}.
     *
     * @param kind tells this call from others that might be sent with the same key
     */
    public Uni<byte[]> run(String kind, @Nullable String key, byte[] body, Function<Step, Uni<Decided>> write) {
        IdempotentCall<Decided> call = keys.call(key, Decided.class, kind);
        String subject = caller.subject();
        return Uni.createFrom().deferred(() -> {
            Runnable leave = room.take(subject, body.length);
            return Uni.createFrom()
                    .item(() -> begin(body, call))
                    .runSubscriptionOn(executor)
                    .call(progress -> runSteps(progress, write))
                    .map(Progress::answer)
                    .onTermination()
                    .invoke(leave);
        });
    }

    private Progress begin(byte[] body, @Nullable IdempotentCall<Decided> call) {
        List<JsonItem> items = JsonItem.split(body, "sku", MAX_ITEMS);
        if (call == null) {
            return new Progress(items, null);
        }
        Hasher fingerprint = Hashing.sha256().newHasher().putString(call.fingerprint(), UTF_8);
        items.forEach(item -> fingerprint.putBytes(withoutLayout(item)).putChar(','));
        return new Progress(
                items, new IdempotentCall<>(call.ids(), fingerprint.hash().toString(), Decided.class));
    }

    private byte[] withoutLayout(JsonItem item) {
        try {
            return sorted.writeValueAsBytes(item.parse(json));
        } catch (ProblemException | JsonProcessingException malformed) {
            return item.bytes();
        }
    }

    private static Uni<Void> runSteps(Progress progress, Function<Step, Uni<Decided>> write) {
        if (!progress.hasNext()) {
            return Uni.createFrom().voidItem();
        }
        return Uni.createFrom()
                .deferred(() -> write.apply(progress.next()))
                .invoke(progress::add)
                .repeat()
                .whilst(decided -> progress.hasNext())
                .onItem()
                .ignoreAsUni()
                .onFailure(UnavailableException.class)
                .transform(progress::brokenOff);
    }
}
