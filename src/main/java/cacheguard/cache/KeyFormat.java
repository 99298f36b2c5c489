package cacheguard.cache;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which texts are keys. A key has one spelling, its {@code toString}, which must also be what PostgreSQL makes of it.
 * Under a second spelling, such as {@code 007}, it would have a copy that no change outdates.
 */
public final class KeyFormat<K> {

    private static final int MAX_BATCH = 200;
    private static final Predicate<String> IS_UUID =
            Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}").asMatchPredicate();

    public static final KeyFormat<Long> ID = new KeyFormat<>(
            text -> text.isEmpty() || text.charAt(0) <= '0' ? null : Longs.tryParse(text),
            "must be a positive whole number with no leading zero");

    public static final KeyFormat<UUID> UUID = new KeyFormat<>(
            text -> IS_UUID.test(text) ? java.util.UUID.fromString(text) : null, "must be a UUID in lower case");

    private final Function<String, @Nullable K> parser;
    private final String rule;

    private KeyFormat(Function<String, @Nullable K> parser, String rule) {
        this.parser = parser;
        this.rule = rule;
    }

    public static KeyFormat<String> slug(int maxLength) {
        return matching(
                "[a-z0-9][a-z0-9-]{0," + (maxLength - 1) + "}",
                "must be 1 to " + maxLength + " lower-case letters, digits or '-', starting with a letter or digit");
    }

    /** Any text of up to this many characters, none of them a control character. */
    public static KeyFormat<String> text(int maxLength) {
        return where(
                text -> !text.isEmpty()
                        && text.codePointCount(0, text.length()) <= maxLength
                        && CharMatcher.javaIsoControl().matchesNoneOf(text),
                "must be 1 to " + maxLength + " characters, with no control character");
    }

    /** Text that matches a regular expression. The rule says so in words, starting with "must". */
    public static KeyFormat<String> matching(String regex, String rule) {
        return where(Pattern.compile(regex).asMatchPredicate(), rule);
    }

    /** Returns null if the text is no key. */
    public @Nullable K parse(String text) {
        return parser.apply(text);
    }

    /** Returns the key, or throws what a caller sees as a 400 that names the field. */
    public K require(String field, String text) {
        K key = parse(text);
        if (key == null) {
            throw new InvalidKeyException(field, rule);
        }
        return key;
    }

    /** As {@link #require}, for a list with commas between. It drops repeats. */
    public List<K> requireAll(String field, @Nullable String list) {
        List<String> texts = Splitter.on(',').splitToList(Strings.nullToEmpty(list));
        if (texts.size() > MAX_BATCH) {
            throw new InvalidKeyException(field, "must list at most " + MAX_BATCH + " ids");
        }
        return texts.stream().map(text -> require(field, text)).distinct().toList();
    }

    private static KeyFormat<String> where(Predicate<String> test, String rule) {
        return new KeyFormat<>(text -> test.test(text) ? text : null, rule);
    }
}
