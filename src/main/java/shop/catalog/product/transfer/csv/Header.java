package shop.catalog.product.transfer.csv;

import cacheguard.http.problem.ProblemException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file's column names, matched whatever their letter case, spacing and punctuation. Remembers which are read. */
public final class Header {

    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final List<String> names;
    private final List<String> keys;
    private final BitSet read = new BitSet();

    Header(List<String> cells) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isBlank()) {
            width--;
        }
        names = cells.subList(0, width).stream().map(String::strip).toList();
        keys = names.stream().map(Header::key).toList();
    }

    public boolean hasAny(String... candidates) {
        return Arrays.stream(candidates).map(Header::key).anyMatch(keys::contains);
    }

    public boolean hasExactly(String name) {
        return names.contains(name);
    }

    /** The first of these columns that the file has. */
    public Column column(String... candidates) {
        for (String candidate : candidates) {
            int index = keys.indexOf(key(candidate));
            if (index >= 0) {
                if (index != keys.lastIndexOf(key(candidate))) {
                    throw ProblemException.invalid(names.get(index), "stands twice in the header");
                }
                return claim(new Column(names.get(index), index));
            }
        }
        return Column.absent(candidates[0]);
    }

    /** Notes that a column is read. */
    public Column claim(Column column) {
        read.set(column.index());
        return column;
    }

    /** The columns that nobody has asked for, among which a misspelt name shows. */
    public List<String> unread() {
        return unreadExcept(Set.of()).stream().map(Column::name).toList();
    }

    public List<Column> unreadExcept(Set<String> others) {
        List<String> excluded = others.stream().map(Header::key).toList();
        return IntStream.range(0, width())
                .filter(index -> !read.get(index) && !names.get(index).isEmpty() && !excluded.contains(keys.get(index)))
                .mapToObj(index -> new Column(names.get(index), index))
                .toList();
    }

    /** How many cells a row needs to reach every column that has been asked for so far. */
    public int widthRead() {
        return read.length();
    }

    int width() {
        return names.size();
    }

    private static String key(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        return PUNCTUATION.matcher(plain).replaceAll("");
    }
}
