package shop.catalog.product.transfer.csv;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Ways to read a number that was written with a decimal point or a decimal comma. */
public enum Decimals {
    /** {@code 1,234.5}. */
    POINT,
    /** {@code 1.234,5}. */
    COMMA,
    /** Either, refusing {@code 1,234} and {@code 1.234}. */
    EITHER,
    /** Either, refusing {@code 1,234}: files separated by commas come from places where {@code 1.234} is a fraction. */
    EITHER_PREFERRING_POINT;

    private static final int MAX_LENGTH = 64;

    /** Nearly every number of a large file, and never in doubt. */
    private static final Pattern PLAIN = Pattern.compile("\\d+(?:\\.\\d\\d?)?");

    private static final Pattern WITH_POINT = number("\\.", ",");
    private static final Pattern WITH_COMMA = number(",", "\\.");

    /** Thousands between spaces or apostrophes, as French, Nordic and Swiss spreadsheets write them. */
    private static final Pattern SPACED = Pattern.compile("[+-]?[1-9]\\d{0,2}([\\h'’]\\d{3})+([.,]\\d+)?");

    private static final Pattern THOUSANDS_OR_FRACTION = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    private static Pattern number(String mark, String grouping) {
        String fraction = "(" + mark + "\\d+)";
        String plain = "(\\d+" + fraction + "?|" + fraction + ")([eE][+-]?\\d{1,2})?";
        String grouped = "[1-9]\\d{0,2}(" + grouping + "\\d{3})+" + fraction + "?";
        return Pattern.compile("[+-]?(" + plain + "|" + grouped + ")");
    }

    /** As {@link #parse}, for an amount that was formatted for people, as {@code Rp 15.000} is for fifteen thousand. */
    BigDecimal parseFormatted(String cell) {
        return (this == EITHER_PREFERRING_POINT ? EITHER : this).parse(cell);
    }

    /** As {@link #parse}, where a fraction makes no sense: {@code 1,200} is thousands. */
    BigDecimal parseWhole(String cell) {
        boolean thousands = switch (this) {
            case POINT, COMMA -> false;
            // 5,000 could still be five, written with three decimals.
            case EITHER -> !cell.endsWith("000");
            case EITHER_PREFERRING_POINT -> cell.contains(",");
        };
        return thousands && THOUSANDS_OR_FRACTION.matcher(cell).matches()
                ? new BigDecimal(cell.replace(",", "").replace(".", ""))
                : parse(cell);
    }

    /** The number; throws a {@link NumberFormatException} whose message is the cause, fit for a caller. */
    BigDecimal parse(String cell) {
        if (cell.length() > MAX_LENGTH) {
            throw new NumberFormatException("is too long for a number");
        }
        if (PLAIN.matcher(cell).matches() && (this != COMMA || cell.indexOf('.') < 0)) {
            return new BigDecimal(cell);
        }
        String text = SPACED.matcher(cell).matches() ? cell.replaceAll("[\\h'’]", "") : cell;
        boolean point = this != COMMA && WITH_POINT.matcher(text).matches();
        boolean comma = this != POINT && WITH_COMMA.matcher(text).matches();
        if (point && comma && (text.contains(",") || (this == EITHER && text.contains(".")))) {
            throw new NumberFormatException("could be a fraction or thousands; add decimal=point or decimal=comma");
        }
        if (point) {
            return new BigDecimal(text.replace(",", ""));
        }
        if (comma) {
            return new BigDecimal(text.replace(".", "").replace(',', '.'));
        }
        throw new NumberFormatException("is not a plain number such as " + (this == COMMA ? "12,50" : "12.50"));
    }
}
