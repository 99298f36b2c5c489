package cacheguard.http.conditional;

import cacheguard.cache.Documents;
import cacheguard.http.problem.ProblemException;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Optimistic locking by entity tag. */
@Singleton
public class Preconditions {

    private final Documents documents;

    Preconditions(Documents documents) {
        this.documents = documents;
    }

    /**
     * Throws a 412 if the caller sent {@code If-Match} and it does not name the current value. Call it while the row is
     * locked.
     *
     * @param current what a read would return, or null if there is nothing
     */
    public void check(@Nullable String ifMatch, @Nullable Object current) {
        if (ifMatch != null
                && (current == null
                        || !EntityTags.anyMatches(ifMatch, documents.of(current).tag()))) {
            throw ProblemException.of(412, "If-Match does not name the current version. Read it again.");
        }
    }
}
