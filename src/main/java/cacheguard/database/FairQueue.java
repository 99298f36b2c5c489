package cacheguard.database;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A lane's bulkhead. Clients take turns at its connections, and one that is alone has them all.
 *
 * <p>Calls for one row would only wait for each other in the database. So they wait here, where they hold nothing,
 * unless most of the lane is idle. A locked row then takes half of the connections at most.
 */
final class FairQueue {

    private final LaneLimits limits;

    /** The client whose turn is next comes first. */
    private final Map<String, Deque<LaneCall<?>>> clients = new LinkedHashMap<>();

    private final Multiset<String> busyRows = HashMultiset.create();
    private int running;
    private int waiting;

    FairQueue(LaneLimits limits) {
        this.limits = limits;
    }

    synchronized void add(LaneCall<?> call) {
        clients.computeIfAbsent(call.requester().client(), client -> new ArrayDeque<>())
                .add(call);
        waiting++;
    }

    /** Gives a call that may start now. It has its connection until {@link #finish}. */
    synchronized @Nullable LaneCall<?> poll() {
        LaneCall<?> next = running < limits.connections() ? next() : null;
        if (next != null) {
            remove(next);
            String client = next.requester().client();
            Deque<LaneCall<?>> rest = clients.remove(client);
            if (rest != null) {
                clients.put(client, rest);
            }
            running++;
            if (next.requester().row() != null) {
                busyRows.add(next.requester().row());
            }
        }
        return next;
    }

    synchronized void finish(LaneCall<?> call) {
        running--;
        busyRows.remove(call.requester().row());
    }

    /** If too many wait, takes out a call of the client that has the most: one for a busy row, or else its newest. */
    synchronized @Nullable LaneCall<?> shed() {
        if (waiting <= limits.queue()) {
            return null;
        }
        Deque<LaneCall<?>> longest = Collections.max(clients.values(), Comparator.comparingInt(Deque::size));
        LaneCall<?> shed = longest.getLast();
        for (Iterator<LaneCall<?>> calls = longest.descendingIterator(); calls.hasNext() && !rowIsBusy(shed); ) {
            LaneCall<?> call = calls.next();
            shed = rowIsBusy(call) ? call : shed;
        }
        remove(shed);
        return shed;
    }

    synchronized List<LaneCall<?>> removeAllFor(String row) {
        List<LaneCall<?>> found = clients.values().stream()
                .flatMap(Deque::stream)
                .filter(call -> row.equals(call.requester().row()))
                .toList();
        found.forEach(this::remove);
        return found;
    }

    synchronized void remove(LaneCall<?> call) {
        String client = call.requester().client();
        if (clients.containsKey(client) && requireNonNull(clients.get(client)).remove(call)) {
            waiting--;
            clients.computeIfPresent(client, (same, calls) -> calls.isEmpty() ? null : calls);
        }
    }

    private @Nullable LaneCall<?> next() {
        boolean mostlyIdle = running < limits.connections() / 2;
        for (Deque<LaneCall<?>> calls : clients.values()) {
            for (LaneCall<?> call : calls) {
                if (mostlyIdle || !rowIsBusy(call)) {
                    return call;
                }
            }
        }
        return null;
    }

    private boolean rowIsBusy(LaneCall<?> call) {
        return busyRows.contains(call.requester().row());
    }
}
