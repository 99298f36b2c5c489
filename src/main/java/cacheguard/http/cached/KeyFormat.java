package cacheguard.http.cached;

import cacheguard.http.problem.ProblemException;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Which texts can be keys. Each key has one spelling, the change log's, or a change would miss the other copies. */
public final class KeyFormat {

    /** A positive {@code long} with no sign or leading zero. */
    public static final KeyFormat ID =
            new KeyFormat(KeyFormat::isId, "must be a positive whole number with no leading zero", true);

    private static final CharMatcher CONTROL = CharMatcher.javaIsoControl();

    private final Predicate<String> test;
    private final String rule;
    private final boolean numeric;

    private KeyFormat(Predicate<String> test, String rule, boolean numeric) {
        this.test = test;
        this.rule = rule;
        this.numeric = numeric;
    }

    /** Any text of up to this many characters, none of them a control character. */
    public static KeyFormat text(int maxLength) {
        return new KeyFormat(
                text -> !text.isEmpty()
                        && text.codePointCount(0, text.length()) <= maxLength
                        && CONTROL.matchesNoneOf(text),
                "must be 1 to " + maxLength + " characters, with no control character",
                false);
    }

    /** Text that matches a regular expression. The rule says so in words, starting with "must". */
    public static KeyFormat matching(String regex, String rule) {
        return new KeyFormat(Pattern.compile(regex).asMatchPredicate(), rule, false);
    }

    /** Returns the ids among a loader's keys, which can hold any text that an operator has pinned. */
    public static List<Long> idsAmong(Set<String> keys) {
        return keys.stream().filter(KeyFormat::isId).map(Long::valueOf).toList();
    }

    /** Returns the text, or throws a 400 that names the field. */
    public String require(String field, String text) {
        if (!accepts(text)) {
            throw ProblemException.invalid(field, rule);
        }
        return text;
    }

    boolean accepts(String text) {
        return test.test(text);
    }

    /** Gives a valid key the type that it has in JSON. */
    Object toJsonValue(String key) {
        return numeric ? Long.valueOf(key) : key;
    }

    private static boolean isId(String text) {
        return !text.isEmpty() && text.charAt(0) > '0' && Longs.tryParse(text) != null;
    }
}
