package cacheguard.consistency.history;

import java.util.ArrayList;
import java.util.List;

/**
 * The values written to one key, one write after another, and the judge of what a read may return.
 *
 * <p>A read may return the last value answered before it began, or any begun since. Nothing is timed: the read takes
 * {@link #answered()} before it is sent, and brings that to {@link #allowedSince} when it is back.
 */
final class KeyHistory {

    static final String ABSENT = "(absent)";

    private final String key;
    private final List<String> values = new ArrayList<>(List.of(ABSENT));
    private int answered;

    KeyHistory(String key) {
        this.key = key;
    }

    String key() {
        return key;
    }

    /** Call before a write is sent. If it is never answered it may still take effect, so no other may follow. */
    synchronized void begin(String value) {
        values.add(value);
    }

    synchronized void answer() {
        answered = values.size() - 1;
    }

    synchronized int answered() {
        return answered;
    }

    synchronized String latest() {
        return values.get(values.size() - 1);
    }

    synchronized List<String> allowedSince(int answeredAtStart) {
        return List.copyOf(values.subList(answeredAtStart, values.size()));
    }

    /** A stale answer may be old, but not invented. */
    synchronized boolean everHeld(String value) {
        return values.contains(value);
    }
}
