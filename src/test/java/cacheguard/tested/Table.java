package cacheguard.tested;

import static java.util.stream.Collectors.joining;

import java.util.Map;

/**
 * Where a domain keeps its key and the text that the tests write.
 *
 * @param required the other columns that a new row needs, each with a SQL expression, in which {@code n} is the key
 */
public record Table(String name, String key, String text, Map<String, String> required) {

    /** The statement that adds a row for each of these keys. */
    public String insert(long firstKey, long lastKey, String value) {
        return "insert into %s (%s, %s%s) select n, '%s'%s from generate_series(%d, %d) n"
                .formatted(
                        name,
                        key,
                        text,
                        required.keySet().stream().map(", "::concat).collect(joining()),
                        value,
                        required.values().stream().map(", "::concat).collect(joining()),
                        firstKey,
                        lastKey);
    }

    public String update(String keyOfRow, String column, String value) {
        return "update %s set %s = '%s' where %s = '%s'".formatted(name, column, value, key, keyOfRow);
    }

    public String delete(String keyOfRow) {
        return "delete from %s where %s = '%s'".formatted(name, key, keyOfRow);
    }
}
