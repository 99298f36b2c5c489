package shop.catalog.product.search.index;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import shop.catalog.dictionary.Dictionary.Entry;

/** The categories as the index knows them. A code that it lacks has no label, and nothing above or below it. */
public final class CategoryTree {

    private final Map<String, Entry> entries = new HashMap<>();
    private final ListMultimap<String, String> children = ArrayListMultimap.create();
    private final Map<String, List<String>> labels = new ConcurrentHashMap<>();

    CategoryTree(List<Entry> categories) {
        for (Entry category : categories) {
            entries.put(category.code(), category);
            if (category.parent() != null) {
                children.put(category.parent(), category.code());
            }
        }
    }

    public Set<String> withAllBelow(List<String> codes) {
        Set<String> found = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(codes);
        while (!open.isEmpty()) {
            String code = open.pop();
            if (found.add(code)) {
                open.addAll(children.get(code));
            }
        }
        return found;
    }

    /** Returns the category and those above it, nearest first. */
    Set<Entry> path(@Nullable String code) {
        Set<Entry> path = new LinkedHashSet<>();
        Entry entry = entries.get(code);
        while (entry != null && path.add(entry)) {
            entry = entries.get(entry.parent());
        }
        return path;
    }

    List<String> labels(@Nullable String code) {
        return code == null
                ? List.of()
                : labels.computeIfAbsent(
                        code, unused -> path(code).stream().map(Entry::label).toList());
    }

    /** Returns the categories whose products are found by other words than they were in the earlier tree. */
    List<String> relabelledSince(CategoryTree earlier) {
        return entries.keySet().stream()
                .filter(code -> !labels(code).equals(earlier.labels(code)))
                .toList();
    }
}
