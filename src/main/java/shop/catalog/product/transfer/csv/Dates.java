package shop.catalog.product.transfer.csv;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the day that a cell starts with, as shops and spreadsheets write it. */
final class Dates {

    private static final List<DateTimeFormatter> CERTAIN = formats(
            "uuuu-M-d", "uuuu/M/d", "d.M.y", "uuuu.M.d", "d-MMM-y", "d [MMMM][MMM] y", "[MMMM][MMM] d, y", "uuuu年M月d日");
    private static final List<DateTimeFormatter> RIVALS = formats("d/M/y", "M/d/y", "d-M-y", "M-d-y");

    private Dates() {}

    /** Every day that the text can mean: none, one, or the two of {@code 01/02/2027}. */
    static List<LocalDate> readings(String text) {
        return CERTAIN.stream()
                .flatMap(format -> parse(text, format).stream())
                .findFirst()
                .map(List::of)
                .orElseGet(() -> RIVALS.stream()
                        .flatMap(format -> parse(text, format).stream())
                        .toList());
    }

    private static Optional<LocalDate> parse(String text, DateTimeFormatter format) {
        try {
            return Optional.of(LocalDate.from(format.parse(text, new ParsePosition(0))));
        } catch (DateTimeException anotherFormat) {
            return Optional.empty();
        }
    }

    // A "y" stands for a year of four digits or of two.
    private static List<DateTimeFormatter> formats(String... patterns) {
        return Stream.of(patterns)
                .map(pattern -> new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(pattern.replace("y", "[uuuu][uu]"))
                        .toFormatter(Locale.US)
                        .withResolverStyle(ResolverStyle.STRICT))
                .toList();
    }
}
