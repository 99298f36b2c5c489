package cacheguard.cache.runtime;

import java.util.function.BooleanSupplier;
import org.jboss.logging.Logger;

/** Background work that is tried again and again. It rests while the database is away, and logs a run of failures once. */
final class Chore implements Runnable {

    private static final Logger LOG = Logger.getLogger(Chore.class);

    private final String description;
    private final BooleanSupplier possible;
    private final Runnable work;
    private boolean failing;

    Chore(String description, BooleanSupplier possible, Runnable work) {
        this.description = description;
        this.possible = possible;
        this.work = work;
    }

    @Override
    public void run() {
        if (!possible.getAsBoolean()) {
            return;
        }
        try {
            work.run();
            failing = false;
        } catch (RuntimeException e) {
            if (!failing && possible.getAsBoolean()) {
                LOG.warnf("Could not %s, and will try again: %s", description, e.getMessage());
            }
            failing = true;
        }
    }
}
