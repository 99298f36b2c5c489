package cacheguard.http.paging;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next the cursor of the following page, or null on the last
 */
@RegisterForReflection
public record Page<T>(List<T> items, @Nullable String next) {}
