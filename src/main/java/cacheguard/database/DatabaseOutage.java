package cacheguard.database;

import com.google.common.base.Throwables;
import jakarta.transaction.RollbackException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Set;

/** Tells a database that is down or overloaded from a statement that is wrong. */
final class DatabaseOutage {

    /**
     * SQLSTATE classes: connection, refused login, missing database (as during a restore), rollback, resources, object
     * in use, operator intervention, system error.
     */
    private static final Set<String> PASSING = Set.of("08", "28", "3D", "40", "53", "55", "57", "58");

    /** A primary that has become a replica. */
    private static final String READ_ONLY = "25006";

    private DatabaseOutage() {}

    static boolean caused(Throwable failure) {
        return Throwables.getCausalChain(failure).stream().anyMatch(DatabaseOutage::shows);
    }

    private static boolean shows(Throwable cause) {
        if (cause instanceof RollbackException) {
            // The transaction manager reports why a commit failed as a suppressed exception.
            return Arrays.stream(cause.getSuppressed()).anyMatch(DatabaseOutage::caused);
        }
        return cause instanceof SQLException sql && isOutage(sql);
    }

    private static boolean isOutage(SQLException failure) {
        String state = failure.getSQLState();
        // The pool's own failures, such as a timeout, carry no state.
        return state == null
                || state.length() < 2
                || state.equals(READ_ONLY)
                || PASSING.contains(state.substring(0, 2));
    }
}
