package cacheguard.consistency.history;

import cacheguard.support.Call;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Rows that the {@link HistoryChecker} writes by key, and looks for in lists, counts and searches. */
public interface ListedDomain extends CheckedWrites {

    /** What a list shows of a key that is absent, or that its filter leaves out. */
    String NOTHING = "";

    /**
     * A list that can hold one key and no other.
     *
     * @param path where it is read, given the key
     * @param seen what an answer shows of the key
     * @param expected what it must show while the key has a given text
     */
    record Listing(UnaryOperator<String> path, Function<JsonNode, String> seen, UnaryOperator<String> expected) {}

    List<Listing> listings();

    /** For how long after its answer a write may be missing from these lists. */
    default Duration lateness() {
        return Duration.ZERO;
    }

    /** Sent each time that a checker starts, to make what the rows refer to. */
    default List<Call> preparation() {
        return List.of();
    }
}
