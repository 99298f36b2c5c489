package cacheguard.database;

import com.google.common.base.Throwables;
import jakarta.transaction.RollbackException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a database that is down or overloaded from a row that is locked, and both from a statement that is wrong. */
public final class DatabaseFailures {

    /**
     * SQLSTATE classes: connection, refused login, missing database (as during a restore), rollback, resources, object
     * in use, operator intervention, system error.
     */
    private static final Set<String> PASSING = Set.of("08", "28", "3D", "40", "53", "55", "57", "58");

    /** A primary that has become a replica, and a transaction that was ended for standing idle. */
    private static final Set<String> TURNED_AWAY = Set.of("25006", "25P03");

    /** A lock timeout, a deadlock and a serialisation failure. */
    private static final Set<String> LOCK_WAITS = Set.of("55P03", "40P01", "40001");

    /** Nobody answers, or the server is starting or stopping. */
    private static final Set<String> NO_CONNECTION = Set.of("08001", "57P03");

    private DatabaseFailures() {}

    /** Whether another transaction was in the way. Ours was rolled back, and the database is well. */
    public static boolean isLockWait(Throwable failure) {
        return states(failure).anyMatch(LOCK_WAITS::contains);
    }

    static boolean isOutage(Throwable failure) {
        // The pool's own failures, such as a timeout, carry no state.
        return !isLockWait(failure)
                && states(failure)
                        .anyMatch(state -> state.length() < 2
                                || TURNED_AWAY.contains(state)
                                || PASSING.contains(state.substring(0, 2)));
    }

    static boolean isFailureToConnect(Throwable failure) {
        return states(failure).anyMatch(NO_CONNECTION::contains);
    }

    private static Stream<String> states(Throwable failure) {
        return Throwables.getCausalChain(failure).stream().flatMap(cause -> {
            if (cause instanceof RollbackException) {
                // The transaction manager reports why a commit failed as a suppressed exception.
                return Arrays.stream(cause.getSuppressed()).flatMap(DatabaseFailures::states);
            }
            return cause instanceof SQLException sql
                    ? Stream.of(Objects.requireNonNullElse(sql.getSQLState(), ""))
                    : Stream.empty();
        });
    }
}
