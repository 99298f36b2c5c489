package cacheguard.database;

import org.jspecify.annotations.Nullable;

/** Why a lane gave no result. The names are those of the metric, and the messages are for the caller. */
enum Refusal {
    BREAKER("The database is not answering."),
    RATE("The database is at its limit of queries."),
    BULKHEAD("Too many requests are waiting for the database."),
    TIMEOUT("The database took too long to answer."),
    LOCK("Another transaction holds a lock on this data. Nothing was changed."),
    OUTAGE("The database could not complete the request.");

    private final String message;

    Refusal(String message) {
        this.message = message;
    }

    /** Null for a failure that is the work's own. */
    static @Nullable Refusal of(Throwable failure) {
        if (DatabaseFailures.isLockWait(failure)) {
            return LOCK;
        }
        return DatabaseFailures.isOutage(failure) ? OUTAGE : null;
    }

    String message() {
        return message;
    }
}
