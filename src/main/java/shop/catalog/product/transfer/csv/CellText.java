package shop.catalog.product.transfer.csv;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/**
 * How text stands in a cell. What editors add by accident (outer spaces, Windows line ends, split accents) is tidied
 * away on reading. Text that tidying would alter, or that a spreadsheet would run as a formula, is written behind an
 * apostrophe and read back as it is. So {@code read(write(text))} is {@code text}, for any text.
 */
public final class CellText {

    private static final CharMatcher APOSTROPHE = CharMatcher.is('\'');
    private static final CharMatcher FORMULA_START = CharMatcher.anyOf("=+-@＝＋－＠");
    private static final CharMatcher SPACE = CharMatcher.whitespace().or(CharMatcher.inRange('\u001c', '\u001f'));

    private CellText() {}

    public static String write(String text) {
        return needsGuard(text) ? "'" + text : text;
    }

    /** The cell's text, or null for a blank cell. */
    static @Nullable String read(String cell) {
        if (cell.startsWith("'") && needsGuard(cell)) {
            return cell.substring(1);
        }
        String text = tidy(cell);
        return text.isEmpty() ? null : text;
    }

    // Looking past leading apostrophes lets "'Tis" stand as it is, while "'=1" gets one more.
    private static boolean needsGuard(String text) {
        String rest = APOSTROPHE.trimLeadingFrom(text);
        return rest.isEmpty() || FORMULA_START.matches(rest.charAt(0)) || !rest.equals(tidy(rest));
    }

    private static String tidy(String text) {
        String lines = SPACE.trimFrom(text).replace("\r\n", "\n").replace('\r', '\n');
        return Normalizer.normalize(lines, Normalizer.Form.NFC);
    }
}
