package cacheguard.cache.strategy;

import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.store.Copy;
import org.jspecify.annotations.Nullable;

/** A copy that meets a demand, and the tier that had it. */
record Found(Copy copy, Source source) {

    /** An answer from a tier that has nothing to hand on for keeping. */
    static Found only(@Nullable Document document, Source source) {
        return new Found(new Copy(document, 0, Long.MAX_VALUE), source);
    }
}
