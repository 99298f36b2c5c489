package shop.catalog.product.transfer.csv;

import cacheguard.http.problem.ProblemException;
import jakarta.ws.rs.core.Response.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects a file's faults, so that one answer can list many. They refuse the file, or cost only their own rows. */
public final class Faults {

    /** A refusal lists this many, and the search ends there. */
    public static final int LIMIT = 100;

    public static final int MAX_REPORTED = 1000;
    private static final int MAX_SKIPPED_ROWS = 100_000;

    private final Status status;
    private final boolean skipsRows;
    private final List<Fault> found = new ArrayList<>();
    private final Set<Long> rows = new HashSet<>();

    private Faults(Status status, boolean skipsRows) {
        this.status = status;
        this.skipsRows = skipsRows;
    }

    public static Faults refusing(Status status) {
        return new Faults(status, false);
    }

    public static Faults skippingRows() {
        return new Faults(Status.BAD_REQUEST, true);
    }

    /** Notes a fault, and refuses the file at once if no more can be held. */
    public void add(long row, @Nullable String column, String cause) {
        rows.add(row);
        if (found.size() < MAX_REPORTED) {
            found.add(new Fault(row, column, cause));
        }
        if (!skipsRows && found.size() == LIMIT) {
            throw refusal("Nothing was imported.");
        }
        if (rows.size() > MAX_SKIPPED_ROWS) {
            throw refusal("Nothing was imported, since more than " + MAX_SKIPPED_ROWS + " rows have faults.");
        }
    }

    /** The refusal for a fault after which nothing more can be read. */
    ProblemException fatal(long row, String cause) {
        found.removeIf(fault -> skipsRows || fault.row() == row);
        found.add(new Fault(row, null, cause));
        return refusal("Nothing was imported.");
    }

    public void refuseIfAny() {
        if (!found.isEmpty()) {
            throw refusal("Nothing was imported.");
        }
    }

    /** The numbers of the rows that have a fault. */
    public Set<Long> rows() {
        return Set.copyOf(rows);
    }

    public List<Fault> listed() {
        return found.stream().sorted(Comparator.comparingLong(Fault::row)).toList();
    }

    private ProblemException refusal(String outcome) {
        List<Fault> first = listed().stream().limit(LIMIT).toList();
        return ProblemException.of(
                        status.getStatusCode(),
                        outcome + " First fault: " + first.get(0).describe())
                .with("errors", first)
                .with("truncated", first.size() == LIMIT);
    }
}
