package shop.catalog.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.UnavailableException;
import cacheguard.http.json.JsonItem;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.idempotency.IdempotentCall;

/** How far one bulk write has come. Its steps follow each other, so it needs no lock. */
final class Progress {

    private static final int STEP_ITEMS = 500;
    private static final int STEP_BYTES = 1 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** After a wait in vain, the same holder is likely to have rows of every step. This still outwaits a cart. */
    private static final Duration SHORT_PATIENCE = Duration.ofMillis(250);

    private final List<JsonItem> items;
    private final @Nullable IdempotentCall<Decided> call;
    private final StringJoiner answer = new StringJoiner(",", "{\"items\":[", "]}");
    private Duration patience = PATIENCE;
    private int done;

    Progress(List<JsonItem> items, @Nullable IdempotentCall<Decided> call) {
        this.items = items;
        this.call = call;
    }

    boolean hasNext() {
        return done < items.size();
    }

    Step next() {
        int end = done;
        int bytes = 0;
        while (end < items.size() && end - done < STEP_ITEMS && bytes < STEP_BYTES) {
            bytes += items.get(end++).size();
        }
        return new Step(items.subList(done, end), callOfStep(), System.nanoTime() + patience.toNanos());
    }

    void add(Decided step) {
        done += step.items();
        answer.add(step.outcomes());
        if (step.gaveUp()) {
            patience = SHORT_PATIENCE;
        }
    }

    /** A step's own refusal may say that nothing was changed, which would invite a retry that applies items twice. */
    Throwable brokenOff(Throwable refusal) {
        return done == 0
                ? refusal
                : new UnavailableException(
                        "The write broke off after deciding at least its first " + done
                                + " items. A retry applies them again, unless both have the same Idempotency-Key.",
                        refusal);
    }

    /** Returns the JSON of a {@link BulkAnswer}. */
    byte[] answer() {
        return answer.toString().getBytes(UTF_8);
    }

    /**
     * The first step's receipt is under the key itself, which rules out its use for another request. A later one is
     * named by where it starts, so a retry follows the receipts as far as they go, and carries on from there.
     */
    private @Nullable IdempotentCall<Decided> callOfStep() {
        if (call == null || done == 0) {
            return call;
        }
        List<String> ids = call.ids().stream()
                .map(id -> id + " " + call.fingerprint() + " " + done)
                .toList();
        return new IdempotentCall<>(ids, call.fingerprint(), Decided.class);
    }
}
