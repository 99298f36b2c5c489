package shop.catalog.product.transfer.load;

import cacheguard.http.problem.ProblemException;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shop.catalog.dictionary.Dictionary;
import shop.catalog.dictionary.DictionaryRoom;
import shop.catalog.dictionary.EntryRequest;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Fault;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.product.transfer.format.CategoryPaths;
import shop.catalog.product.transfer.format.Slugs;
import shop.catalog.product.transfer.sql.Transaction;

/** The {@code categories} dictionary, and what a file adds to it. A category is known by its parent and its label. */
final class CategoryTree {

    private static final int MAX_CATEGORIES = Dictionary.MAX_ENTRIES;
    private static final int MAX_LABEL = EntryRequest.MAX_TEXT;

    private static final String INSERT = """
            insert into dictionary_entry (dictionary, code, label, parent, draft)
            select 'categories', * from unnest(?::text[], ?::text[], ?::text[], ?::boolean[])
            on conflict do nothing""";

    private record Use(long firstRow, boolean published) {
        Use and(Use other) {
            return new Use(Math.min(firstRow, other.firstRow), published || other.published);
        }
    }

    private record Place(@Nullable String parent, String label) {
        Place {
            label = label.toLowerCase(Locale.ROOT);
        }
    }

    private record Category(
            String code, String label, @Nullable String parent) {}

    private final Map<Place, String> codesByPlace = new HashMap<>();
    private final Set<String> codes = new HashSet<>();
    private final Set<String> storedCodes = new HashSet<>();
    private final List<Category> added = new ArrayList<>();
    private final Set<Long> firstRows = new TreeSet<>();

    private CategoryTree() {}

    static CategoryTree load(Transaction transaction) throws SQLException, IOException {
        CategoryTree tree = new CategoryTree();
        transaction.forEach(
                "select code, label, parent from dictionary_entry where dictionary = 'categories' order by code",
                row -> tree.index(
                        new Category(row.getString("code"), row.getString("label"), row.getString("parent"))));
        tree.storedCodes.addAll(tree.codes);
        return tree;
    }

    /**
     * The code for a cell that holds a code or a path of labels. Notes a fault if there can be none.
     *
     * @param exported the path that an export gave the row, which counts unless the cell has been edited since
     */
    @Nullable
    String code(String cell, @Nullable Map<String, String> exported, Row row, Column column) {
        if (storedCodes.contains(cell)) {
            return cell;
        }
        if (exported != null && exported.containsKey(cell)) {
            return restore(exported, row, column) ? cell : null;
        }
        String code = null;
        for (String label : CategoryPaths.split(cell)) {
            String known = codesByPlace.get(new Place(code, label));
            if (known == null && label.length() > MAX_LABEL) {
                row.reject(column, "has a label of more than " + MAX_LABEL + " characters");
                return null;
            }
            if (known == null && isFull(row, column)) {
                return null;
            }
            code = known == null ? add(code, label) : known;
        }
        return code;
    }

    /** Saves the new categories that the plan uses. One that only drafts use is a draft too, so it gives nothing away. */
    void save(Transaction transaction) throws SQLException, IOException {
        if (added.isEmpty()) {
            return;
        }
        Map<String, Use> uses = new HashMap<>();
        transaction.forEach(
                "select category, min(line), bool_or(published) from plan where category is not null group by category",
                row -> uses.put(row.getString(1), new Use(row.getLong(2), row.getBoolean(3))));
        // A category is added after its parent, so going backwards passes each use all the way up.
        for (Category category : Lists.reverse(added)) {
            Use use = uses.get(category.code());
            if (use != null && category.parent() != null) {
                uses.merge(category.parent(), use, Use::and);
            }
        }
        added.removeIf(category -> !uses.containsKey(category.code()));
        List<Use> used =
                added.stream().map(category -> uses.get(category.code())).toList();
        used.forEach(use -> firstRows.add(use.firstRow()));
        transaction.execute(
                INSERT,
                added(Category::code),
                added(Category::label),
                added(Category::parent),
                used.stream().map(use -> !use.published()).toArray(Boolean[]::new));
    }

    /** Refuses saved categories that the dictionaries' cache cannot hold. Their other writers wait from here on. */
    void requireRoom(Transaction transaction, DictionaryRoom room, Column column) throws SQLException {
        if (added.isEmpty()) {
            return;
        }
        transaction.execute(DictionaryRoom.LOCK);
        try {
            room.requireInL1(transaction.number(DictionaryRoom.BYTES));
        } catch (ProblemException full) {
            List<Fault> rows = firstRows.stream()
                    .limit(Faults.LIMIT)
                    .map(row -> new Fault(row, column.name(), "adds a category"))
                    .toList();
            throw full.with("errors", rows).with("truncated", firstRows.size() > rows.size());
        }
    }

    /** Adds the categories of an exported path that are missing here, under the codes that they had. */
    private boolean restore(Map<String, String> path, Row row, Column column) {
        String parent = null;
        for (Map.Entry<String, String> step : path.entrySet()) {
            if (!codes.contains(step.getKey())) {
                if (!fits(step.getKey()) || !fits(step.getValue())) {
                    row.reject(
                            column, "has a path whose codes and labels are not 1 to " + MAX_LABEL + " characters long");
                    return false;
                }
                if (isFull(row, column)) {
                    return false;
                }
                add(new Category(step.getKey(), step.getValue(), parent));
            }
            parent = step.getKey();
        }
        return true;
    }

    private static boolean fits(String text) {
        return !text.isEmpty() && text.codePointCount(0, text.length()) <= MAX_LABEL;
    }

    private boolean isFull(Row row, Column column) {
        boolean full = codes.size() >= MAX_CATEGORIES;
        if (full) {
            row.reject(column, "would make more than " + MAX_CATEGORIES + " categories");
        }
        return full;
    }

    // The code spells the whole path, since Men > Shirts and Women > Shirts are two categories.
    private String add(@Nullable String parent, String label) {
        String code = Slugs.unused(parent == null ? label : parent + " " + label, "category", codes);
        add(new Category(code, label, parent));
        return code;
    }

    private void add(Category category) {
        added.add(category);
        index(category);
    }

    private void index(Category category) {
        codes.add(category.code());
        codesByPlace.putIfAbsent(new Place(category.parent(), category.label()), category.code());
    }

    private String[] added(Function<Category, @Nullable String> part) {
        return added.stream().map(part).toArray(String[]::new);
    }
}
