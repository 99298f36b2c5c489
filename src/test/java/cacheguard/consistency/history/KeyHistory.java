package cacheguard.consistency.history;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The values written to one key, one write after another, and the judge of what a read may return.
 *
 * <p>A read may return the last value answered before it began, or any begun since. Nothing is timed: the read takes
 * {@link #answered()} before it is sent, and brings that to {@link #allowedSince} when it is back. Only a list that
 * may be late takes {@link #answeredBy} instead.
 */
final class KeyHistory {

    static final String ABSENT = "(absent)";

    private final String key;
    private final List<String> values = new ArrayList<>(List.of(ABSENT));
    private final NavigableMap<Long, Integer> answeredByTime = new TreeMap<>();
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
        answeredByTime.put(System.nanoTime(), answered);
    }

    synchronized int answered() {
        return answered;
    }

    /** What {@link #answered()} was at that {@link System#nanoTime()}. */
    synchronized int answeredBy(long time) {
        var last = answeredByTime.floorEntry(time);
        return last == null ? 0 : last.getValue();
    }

    synchronized String latest() {
        return values.get(values.size() - 1);
    }

    synchronized List<String> allowedSince(int answeredAtStart) {
        return List.copyOf(values.subList(answeredAtStart, values.size()));
    }

    /** A marked answer may be old, but not invented. */
    List<String> everHeld() {
        return allowedSince(0);
    }
}
