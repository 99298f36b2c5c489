package cacheguard.async;

import jakarta.inject.Singleton;

/** The two clocks that the cache reads. Tests pass in a subclass that they move by hand. */
@Singleton
public class Time {

    /** Monotonic, for deadlines within this process. */
    public long nanos() {
        return System.nanoTime();
    }

    /** Since the epoch, for the age of copies that instances share. No promise rests on it. */
    public long millis() {
        return System.currentTimeMillis();
    }
}
