package cacheguard.http.cached;

import org.jspecify.annotations.Nullable;

/**
 * A bean that remembers the answers to a public {@code GET path?query}. The {@link HotQueryFilter} asks it ahead of
 * authentication and Jakarta REST, so it must keep only what the resource would give to anybody.
 */
public interface HotQueries {

    /** Below the API's root, such as {@code /stores}. */
    String path();

    /** Answers from memory without blocking, or returns null. The query is as it was sent, and may be empty. */
    @Nullable
    QueryAnswer peek(String query);
}
