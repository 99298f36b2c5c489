package shop.catalog.product.transfer.format;

import com.google.common.base.Splitter;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads paths such as {@code Clothing > Hoodies}. */
public final class CategoryPaths {

    private static final Splitter LEVELS = Splitter.on('>').trimResults().omitEmptyStrings();

    private CategoryPaths() {}

    public static List<String> split(@Nullable String path) {
        return path == null ? List.of() : LEVELS.splitToList(path);
    }

    /** A product has one category, so of several the most specific is taken: the first of the deepest. */
    static @Nullable String deepest(@Nullable List<String> paths) {
        return paths == null
                ? null
                : paths.stream()
                        .max(Comparator.comparingInt(path -> split(path).size()))
                        .orElse(null);
    }

    /** The labels that taking the {@link #deepest} path would lose. */
    static List<String> besideDeepest(List<String> paths) {
        if (paths.size() < 2) {
            return List.of();
        }
        Set<String> taken = Set.copyOf(split(deepest(paths)));
        return paths.stream()
                .flatMap(path -> split(path).stream())
                .filter(label -> !taken.contains(label))
                .toList();
    }
}
