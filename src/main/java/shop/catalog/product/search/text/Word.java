package shop.catalog.product.search.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A word of a product or of a query, without case or accents.
 *
 * <p>Lucene's tokenisers would drop {@code %} and {@code _}, and keep {@code 1.5} or {@code a.b} in one piece, so that
 * the beginning of their second half found nothing.
 *
 * @param attached whether only punctuation parts it from the word before, as in T-shirt
 */
record Word(String text, boolean attached) {

    private static final int MAX_LENGTH = 40;
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");
    private static final String UNFOLDED = "øłđðħıς";
    private static final String FOLDED = "olddhiσ";

    /** Chinese, Japanese and Korean give a word at every character, with the one after it: 蓝牙耳 is 蓝牙, 牙耳 and 耳. */
    static List<Word> split(String content) {
        String text = fold(content);
        List<Word> words = new ArrayList<>();
        boolean attached = false;
        for (int at = 0, end; at < text.length(); at = end) {
            int first = text.codePointAt(at);
            end = at + Character.charCount(first);
            if (isSeparator(first)) {
                attached &= !Character.isWhitespace(first);
            } else if (isUnspaced(first)) {
                boolean paired = end < text.length() && isUnspaced(text.codePointAt(end));
                words.add(new Word(text.substring(at, paired ? text.offsetByCodePoints(end, 1) : end), false));
                attached = false;
            } else {
                while (isInWord(first) && end < text.length() && isInWord(text.codePointAt(end))) {
                    end += Character.charCount(text.codePointAt(end));
                }
                words.add(new Word(left(text.substring(at, end), MAX_LENGTH), attached));
                attached = true;
            }
        }
        return words;
    }

    /** Drops case and accents. */
    static String fold(String text) {
        if (isAscii(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        String lower = Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        String folded = Normalizer.normalize(ACCENTS.matcher(lower).replaceAll(""), Normalizer.Form.NFC);
        for (int i = 0; i < UNFOLDED.length(); i++) {
            folded = folded.replace(UNFOLDED.charAt(i), FOLDED.charAt(i));
        }
        return folded.replace("ß", "ss").replace("æ", "ae").replace("œ", "oe");
    }

    /** The same words as people type them on a keyboard that lacks their letters: Mütze as muetze. */
    static List<Word> respelt(String text, List<Word> words) {
        if (isAscii(text)) {
            return words;
        }
        String lower = Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        String respelt = lower.replace("ä", "ae")
                .replace("ö", "oe")
                .replace("ø", "oe")
                .replace("ü", "ue")
                .replace("å", "aa");
        return respelt.equals(lower) ? words : split(respelt);
    }

    static String left(String text, int characters) {
        return text.length() <= characters || text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters));
    }

    /** Whether it is spelt in an alphabet, and so can have a plural or a typo. */
    static boolean isLetters(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isLetter(text.charAt(i)) || isUnspaced(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether somebody might write the two as one. Numbers stay apart, since 1.5 is not 15. */
    boolean joins(Word next) {
        int last = text.codePointBefore(text.length());
        int first = next.text.codePointAt(0);
        return isInWord(last) && isInWord(first) && !(Character.isDigit(last) && Character.isDigit(first));
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    private static boolean isInWord(int c) {
        return c != '%' && c != '_' && !isSeparator(c) && !isUnspaced(c);
    }

    /** Spaces, punctuation, symbols and emoji, by block, so that every release of Java agrees. */
    private static boolean isSeparator(int c) {
        if (c < 0xc0) {
            return !((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '%' || c == '_');
        }
        return c == '×'
                || c == '÷'
                || c == '・'
                || (c >= 0x2000 && c <= 0x2bff)
                || (c >= 0x3000 && c <= 0x3004)
                || (c >= 0x3008 && c <= 0x3020)
                || (c >= 0xfe00 && c <= 0xfe6f)
                || (c >= 0x1f000 && c <= 0x1faff);
    }

    /** Han, kana and Hangul. */
    private static boolean isUnspaced(int c) {
        return c == '々'
                || c == 'ー'
                || (c >= 0x3041 && c <= 0x30fa)
                || (c >= 0x3400 && c <= 0x9fff)
                || (c >= 0xac00 && c <= 0xd7a3)
                || (c >= 0x20000 && c <= 0x3ffff);
    }
}
