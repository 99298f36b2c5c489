package cacheguard.ops.diagnosis;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong.
 *
 * @param cache null if it concerns them all
 * @param absorbed whether the defences keep it from the database
 */
@RegisterForReflection
public record Finding(
        Verdict verdict, @Nullable String cache, boolean absorbed, List<String> evidence, List<String> actions) {

    /** Whatever does harm comes before whatever is absorbed. */
    public static final Comparator<Finding> WORST_FIRST =
            Comparator.comparing(Finding::absorbed).thenComparing(Finding::verdict, Comparator.reverseOrder());
}
