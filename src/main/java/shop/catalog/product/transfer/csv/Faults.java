package shop.catalog.product.transfer.csv;

import cacheguard.http.problem.ProblemException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a file's faults, so that one answer can list many. The search ends at {@link #LIMIT}. */
public final class Faults {

    public static final int LIMIT = 100;

    private final int status;
    private final List<Fault> found = new ArrayList<>();

    /** Faults that will be answered with this HTTP status. */
    public Faults(int status) {
        this.status = status;
    }

    /** Notes a fault, and refuses the file at once if that is the last one an answer can hold. */
    public void add(long row, @Nullable String column, String cause) {
        found.add(new Fault(row, column, cause));
        if (found.size() == LIMIT) {
            throw refusal();
        }
    }

    /** The refusal for a fault after which nothing more can be read. */
    public ProblemException fatal(long row, String cause) {
        found.add(new Fault(row, null, cause));
        return refusal();
    }

    public void refuseIfAny() {
        if (!found.isEmpty()) {
            throw refusal();
        }
    }

    private ProblemException refusal() {
        found.sort(Comparator.comparingLong(Fault::row));
        String detail = "Nothing was imported. First fault: " + found.get(0).describe();
        return ProblemException.of(status, detail)
                .with("errors", List.copyOf(found))
                .with("truncated", found.size() == LIMIT);
    }
}
