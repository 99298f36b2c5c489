package shop.catalog.product.transfer.csv;

import cacheguard.http.problem.ProblemException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A CSV file as people save it, read row by row. Its header is the first line that the caller recognises. */
public final class CsvTable {

    public static final String UNKNOWN_LANGUAGE = "WooCommerce writes its header in the shop's language, and this one"
            + " may be unknown here: set your WordPress profile's language to English and export again, or give the"
            + " columns their English names";

    private static final int MAX_HEADER_ROW = 20;
    private static final int MAX_COLUMNS = 2_000;
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t');

    private final RowLimit limit;
    private final BufferedReader text;
    private final Faults faults;
    private final Header header;
    private final Decimals decimals;
    private final Iterator<CSVRecord> records;
    private long rowNumber;
    private long rowCount;
    private int lastWidth = Integer.MAX_VALUE;

    /** Reads up to the header. With {@code decimals} null, each number shows its own decimal mark. */
    public CsvTable(Reader source, Predicate<Header> known, @Nullable Decimals decimals, Faults faults) {
        this.limit = new RowLimit(source);
        this.text = new BufferedReader(limit);
        this.faults = faults;
        try {
            Layout layout = findHeader(known);
            Decimals bySeparator = layout.separator() == ',' ? Decimals.EITHER_PREFERRING_POINT : Decimals.EITHER;
            this.header = layout.header();
            this.decimals = decimals == null ? bySeparator : decimals;
            this.records = dialect(layout.separator()).parse(text).iterator();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public Header header() {
        return header;
    }

    /** The rows so far that were not empty. */
    public long rowCount() {
        return rowCount;
    }

    /**
     * The next row that is neither empty nor misshapen, or null at the end.
     *
     * @param narrowest how few cells a row may have, if that is less than the header has
     */
    public @Nullable Row next(int narrowest) {
        for (String[] cells = nextCells(); cells != null; cells = nextCells()) {
            if (blankFrom(0, cells)) {
                continue;
            }
            rowCount++;
            if (cells.length >= Math.min(narrowest, header.width()) && blankFrom(header.width(), cells)) {
                return new Row(rowNumber, cells, decimals, faults);
            }
            faults.add(rowNumber, null, misshapen(cells.length));
        }
        return null;
    }

    private String misshapen(int cells) {
        return "has " + cells + " cells, but the header has " + header.width();
    }

    private String @Nullable [] nextCells() {
        startRow();
        try {
            if (records.hasNext()) {
                String[] cells = records.next().values();
                lastWidth = blankFrom(0, cells) ? Integer.MAX_VALUE : cells.length;
                return cells;
            }
            if (lastWidth < header.width() && !limit.atLineEnd()) {
                throw faults.fatal(rowNumber - 1, misshapen(lastWidth) + ", so the file is cut off");
            }
            return null;
        } catch (UncheckedIOException e) {
            throw unreadable(e.getCause());
        }
    }

    private Layout findHeader(Predicate<Header> known) throws IOException {
        while (rowNumber < MAX_HEADER_ROW) {
            startRow();
            String line = text.readLine();
            if (line == null) {
                break;
            }
            if (line.indexOf('\0') >= 0) {
                throw faults.fatal(rowNumber, "contains NUL characters; save it as CSV, or name its charset");
            }
            for (char separator : SEPARATORS) {
                Optional<Header> candidate = split(line, separator).filter(known);
                if (candidate.isPresent()) {
                    return new Layout(candidate.get(), separator);
                }
            }
        }
        throw ProblemException.invalid(
                "body",
                "has no product header in its first " + MAX_HEADER_ROW + " rows: expected Shopify's (Handle, Title),"
                        + " WooCommerce's (SKU, Regular price) or this catalog's (sku, name, price). "
                        + UNKNOWN_LANGUAGE);
    }

    private static Optional<Header> split(String line, char separator) throws IOException {
        try (CSVParser parser = CSVParser.parse(line.replace("\uFEFF", ""), dialect(separator))) {
            return parser.stream()
                    .findFirst()
                    .filter(cells -> cells.size() <= MAX_COLUMNS)
                    .map(cells -> new Header(cells.toList()));
        } catch (UncheckedIOException quotedForAnotherSeparator) {
            return Optional.empty();
        }
    }

    private static CSVFormat dialect(char separator) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    private void startRow() {
        rowNumber++;
        limit.startRow();
    }

    private static boolean blankFrom(int start, String[] cells) {
        return Arrays.stream(cells).skip(start).allMatch(String::isBlank);
    }

    private ProblemException unreadable(@Nullable IOException failure) {
        String cause = "the upload broke off here, or was too slow";
        if (failure instanceof CharacterCodingException) {
            cause = "bytes in this row or soon after do not fit the charset; save the file as UTF-8, or name its"
                    + " charset, as in Content-Type: text/csv; charset=windows-1252";
        } else if (failure instanceof RowLimit.Exceeded) {
            cause = "is longer than " + RowLimit.MAX_CHARACTERS + " characters, or a quote is not closed";
        } else if (failure instanceof CSVException) {
            cause = "has a quote that is not closed, or not doubled inside a quoted cell";
        }
        return faults.fatal(rowNumber, cause);
    }

    private record Layout(Header header, char separator) {}
}
