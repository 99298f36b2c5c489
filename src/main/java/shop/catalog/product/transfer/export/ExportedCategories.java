package shop.catalog.product.transfer.export;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.sql.Transaction;

/** The categories, in memory, since a join would make the database sort all products before it sends the first. */
final class ExportedCategories {

    private static final int MAX_DEPTH = 100;

    private record Category(
            String code, String label, @Nullable String parent) {}

    private final Map<String, Category> byCode = new HashMap<>();

    ExportedCategories(Transaction transaction) throws SQLException, IOException {
        transaction.forEach("select code, label, parent from dictionary_entry where dictionary = 'categories'", row -> {
            Category category = new Category(row.getString("code"), row.getString("label"), row.getString("parent"));
            byCode.put(category.code(), category);
        });
    }

    /** A JSON object of labels by their codes, from the top category down to this one. */
    String path(String code) {
        Deque<Category> steps = new ArrayDeque<>();
        for (Category step = byCode.get(code);
                step != null && steps.size() < MAX_DEPTH;
                step = byCode.get(step.parent())) {
            steps.addFirst(step);
        }
        ObjectNode path = JsonNodeFactory.instance.objectNode();
        steps.forEach(step -> path.put(step.code(), step.label()));
        return path.toString();
    }
}
