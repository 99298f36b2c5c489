package cacheguard.http.connection;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that all connections hold while they wait for their clients, and its bound. */
final class Backlogs {

    /** Well above the largest answer. */
    static final long MOST_FOR_ONE = 48 << 20;

    private static final long SMALL = 64 << 10;

    private final Set<Connection> holders = ConcurrentHashMap.newKeySet();
    private final AtomicLong total = new AtomicLong();
    private final long mostForAll;

    Backlogs(long mostForAll) {
        this.mostForAll = mostForAll;
    }

    /** Call it on the connection's event loop. */
    void changed(Connection connection, long before, long after) {
        if (after == 0) {
            holders.remove(connection);
        } else if (before == 0) {
            holders.add(connection);
        }
        long sum = total.addAndGet(after - before);
        if (after > MOST_FOR_ONE) {
            connection.cutOff();
        } else if (after > before && sum > mostForAll) {
            // Frees a little more than it must, so that a flood does not sort the holders for every chunk.
            free(sum - mostForAll / 8 * 7, connection);
            // Those on another event loop may be slow to close, and meanwhile nobody may pile up more.
            if (before > SMALL && total.get() > mostForAll / 4 * 5) {
                connection.cutOff();
            }
        }
    }

    /** One on another event loop stays a holder until it has closed, so the next call comes to it first again. */
    private void free(long bytes, Connection spared) {
        record Holder(Connection connection, long held, double waste) {}
        List<Holder> worstFirst = holders.stream()
                .filter(connection -> !connection.equals(spared))
                .map(connection -> new Holder(connection, connection.held(), connection.waste()))
                .sorted(Comparator.comparingDouble(Holder::waste).reversed())
                .toList();
        long freed = 0;
        for (int i = 0; i < worstFirst.size() && freed < bytes; i++) {
            freed += worstFirst.get(i).held();
            worstFirst.get(i).connection().cutOff();
        }
    }
}
