package shop.catalog.stock.idempotency;

import static java.util.Objects.requireNonNull;

import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.idempotency.ReceiptRepository.Receipt;

/** The receipts of the keys that one transaction has locked. A refusal is an answer too, and is kept like one. */
public final class Receipts {

    @RegisterForReflection
    record StoredAnswer<T>(@Nullable T value, @Nullable Refusal refusal) {}

    @RegisterForReflection
    record Refusal(int status, String detail, JsonNode members) {

        ProblemException toProblem() {
            ProblemException problem = ProblemException.of(status, detail);
            for (Map.Entry<String, JsonNode> member : members.properties()) {
                problem = problem.with(member.getKey(), member.getValue());
            }
            return problem;
        }
    }

    private final Map<String, Receipt> known = new HashMap<>();
    private final Set<String> missed;
    private final List<Receipt> unsaved = new ArrayList<>();
    private final ReceiptRepository repository;
    private final ObjectMapper mapper;

    Receipts(List<Receipt> stored, List<String> missed, ReceiptRepository repository, ObjectMapper mapper) {
        stored.forEach(receipt -> known.put(receipt.id(), receipt));
        this.missed = Set.copyOf(missed);
        this.repository = repository;
        this.mapper = mapper;
    }

    /** Whether another transaction holds the call's key. */
    public boolean missed(IdempotentCall<?> call) {
        return call.ids().stream().anyMatch(missed::contains);
    }

    public boolean has(IdempotentCall<?> call) {
        return call.ids().stream().anyMatch(known::containsKey);
    }

    /** Makes the first try and keeps what it returns or refuses, or else repeats that. */
    public <T> T once(IdempotentCall<T> call, Supplier<T> firstTry) {
        if (has(call)) {
            return replay(call);
        }
        try {
            T value = firstTry.get();
            store(call, new StoredAnswer<>(value, null));
            return value;
        } catch (ProblemException problem) {
            Refusal refusal = new Refusal(
                    problem.status(), requireNonNull(problem.getMessage()), mapper.valueToTree(problem.members()));
            store(call, new StoredAnswer<T>(null, refusal));
            throw problem;
        }
    }

    /** Returns or throws what the first try did. */
    private <T> T replay(IdempotentCall<T> call) {
        Receipt receipt = call.ids().stream()
                .map(known::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        if (!receipt.fingerprint().equals(call.fingerprint())) {
            throw ProblemException.of(422, "This Idempotency-Key was first used with a different request.");
        }
        try {
            StoredAnswer<T> answer = mapper.readValue(
                    receipt.answer(),
                    mapper.getTypeFactory().constructParametricType(StoredAnswer.class, call.answerType()));
            if (answer.refusal() != null) {
                throw answer.refusal().toProblem();
            }
            return requireNonNull(answer.value());
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("Receipt " + receipt.id() + " cannot be read.", e);
        }
    }

    /** Saves the new receipts. Done once at the end, so that they share one statement. */
    public void save() {
        if (!unsaved.isEmpty()) {
            repository.insert(unsaved);
        }
    }

    private void store(IdempotentCall<?> call, StoredAnswer<?> answer) {
        try {
            Receipt receipt = new Receipt(call.id(), call.fingerprint(), mapper.writeValueAsString(answer));
            unsaved.add(receipt);
            known.put(call.id(), receipt);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
