package shop.catalog.product.transfer.csv;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row's cells, by type. A blank cell gives null. So does one that cannot be read, after noting the fault. */
public final class Row {

    public static final long MAX_INTEGER = 1_000_000_000_000L;

    private static final Pattern LIST_SEPARATOR = Pattern.compile("(?<!\\\\),");
    private static final Pattern SIGN =
            Pattern.compile("^[\\p{L}\\p{Sc}]{1,3}\\.?(?=\\h?\\d)|(?<=\\d\\h?)[\\p{L}\\p{Sc}]{1,3}\\.?$");
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final int QUOTED_LENGTH = 40;

    private final long number;
    private final String[] cells;
    private final Decimals decimals;
    private final Faults faults;
    private final List<Column> faulty = new ArrayList<>();
    private @Nullable String currencySign;

    Row(long number, String[] cells, Decimals decimals, Faults faults) {
        this.number = number;
        this.cells = cells;
        this.decimals = decimals;
        this.faults = faults;
    }

    public long number() {
        return number;
    }

    public boolean faulty() {
        return !faulty.isEmpty();
    }

    public boolean faultyIn(Column column) {
        return faulty.contains(column);
    }

    public boolean faultyOutside(Column... columns) {
        return faulty() && !List.of(columns).containsAll(faulty);
    }

    /** The sign that stood with the row's prices, once they have been read. */
    public @Nullable String currencySign() {
        return currencySign;
    }

    public boolean hasCell(Pattern content) {
        return Arrays.stream(cells).anyMatch(content.asMatchPredicate());
    }

    public @Nullable String text(Column column) {
        if (!column.present() || column.index() >= cells.length || cells[column.index()].isEmpty()) {
            return null;
        }
        if (cells[column.index()].indexOf('\0') >= 0) {
            fault(column, "contains a NUL character");
            return null;
        }
        return CellText.read(cells[column.index()]);
    }

    /** The distinct items between commas, where {@code \,} is a comma within an item. */
    public @Nullable List<String> list(Column column) {
        String text = text(column);
        return text == null
                ? null
                : Arrays.stream(LIST_SEPARATOR.split(text, -1))
                        .map(item -> CellText.read(item.replace("\\,", ",")))
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList();
    }

    /** An amount, with or without a currency's sign. */
    public @Nullable BigDecimal price(Column column) {
        String text = text(column);
        if (text != null
                && !text.isEmpty()
                && !(DIGIT.matches(text.charAt(0)) && DIGIT.matches(text.charAt(text.length() - 1)))) {
            Matcher sign = SIGN.matcher(text);
            if (sign.find() && CurrencySigns.isSign(sign.group())) {
                if (currencySign != null && !currencySign.equals(sign.group())) {
                    reject(column, "has another currency sign than the row's other price");
                }
                currencySign = sign.group();
                String amount = CharMatcher.whitespace().trimFrom(sign.replaceFirst(""));
                return number(column, amount, decimals::parseFormatted);
            }
        }
        return number(column, text, decimals::parse);
    }

    public @Nullable Long integer(Column column) {
        BigDecimal value = number(column, text(column), decimals::parseWhole);
        if (value != null
                && (value.abs().compareTo(BigDecimal.valueOf(MAX_INTEGER)) > 0
                        || value.stripTrailingZeros().scale() > 0)) {
            reject(column, "is not a whole number of at most " + MAX_INTEGER);
            return null;
        }
        return value == null ? null : value.longValueExact();
    }

    public @Nullable Boolean flag(Column column) {
        return switch (keyword(column)) {
            case "" -> null;
            case "true", "yes", "1", "1.0", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar" -> true;
            case "false", "no", "0", "0.0", "falsch", "faux", "falso", "onwaar" -> false;
            default -> {
                reject(column, "is neither true nor false");
                yield null;
            }
        };
    }

    /** The text in lower case; empty for a blank cell. */
    public String keyword(Column column) {
        return Objects.requireNonNullElse(text(column), "").toLowerCase(Locale.ROOT);
    }

    /** Notes a fault that starts by quoting the cell. */
    public void reject(Column column, String cause) {
        fault(column, "'" + Ascii.truncate(cells[column.index()], QUOTED_LENGTH, "...") + "' " + cause);
    }

    public void fault(Column column, String cause) {
        faulty.add(column);
        faults.add(number, column.name(), cause);
    }

    private @Nullable BigDecimal number(Column column, @Nullable String text, Function<String, BigDecimal> parser) {
        try {
            return text == null ? null : parser.apply(text);
        } catch (NumberFormatException e) {
            reject(column, String.valueOf(e.getMessage()));
            return null;
        }
    }
}
