package shop.catalog.product.transfer.format;

import com.google.common.base.CharMatcher;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import shop.catalog.dictionary.EntryRequest;

/** Turns a label into a code: {@code Bags & Belts} into {@code bags-belts}. Letters of any script stay. */
public final class Slugs {

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

    /** Leaves room for a number at the end. */
    private static final int MAX_CODE = EntryRequest.MAX_TEXT - 10;

    private Slugs() {}

    /** A dictionary's code for the label, with a number if it is taken. */
    public static String unused(String label, String fallback, Set<String> taken) {
        String slug = of(label, MAX_CODE);
        String stem = slug.isEmpty() ? fallback : slug;
        String code = stem;
        for (int number = 2; taken.contains(code); number++) {
            code = stem + "-" + number;
        }
        return code;
    }

    static String of(String label, int maxLength) {
        String words = BETWEEN_WORDS.matcher(label.toLowerCase(Locale.ROOT)).replaceAll("-");
        int end = words.offsetByCodePoints(0, Math.min(maxLength, words.codePointCount(0, words.length())));
        return CharMatcher.is('-').trimFrom(words.substring(0, end));
    }
}
