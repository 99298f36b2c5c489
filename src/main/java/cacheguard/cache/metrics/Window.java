package cacheguard.cache.metrics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The last ten seconds of something, as slices of about a second. */
public final class Window<T> {

    public static final int SECONDS = 10;

    /** Half a slice more, so that a late tick does not drop one. */
    private static final long NANOS = TimeUnit.MILLISECONDS.toNanos(SECONDS * 1000L + 500);

    private record Slice<T>(long beganAt, T value) {}

    private final Deque<Slice<T>> slices = new ArrayDeque<>();
    private long lastEnd;

    /** Adds what happened since the last call, and returns the slices that are still within the window. */
    public synchronized List<T> add(long nanos, T value) {
        long beganAt = slices.isEmpty() ? nanos : lastEnd;
        lastEnd = nanos;
        slices.removeIf(slice -> nanos - slice.beganAt > NANOS);
        slices.add(new Slice<>(beganAt, value));
        return slices.stream().map(Slice::value).toList();
    }

    /** A count over the window as a rate. */
    public static double perSecond(long count) {
        return (double) count / SECONDS;
    }
}
