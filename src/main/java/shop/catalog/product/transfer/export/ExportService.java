package shop.catalog.product.transfer.export;

import com.google.common.collect.ImmutableMap;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import shop.catalog.product.transfer.csv.CellText;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.product.transfer.format.CatalogFormat;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.sql.Transaction;

/** Writes all products, drafts included, in the catalog's own format and as of one moment. Blocks. */
@Singleton
public class ExportService {

    // All text is quoted, so that a spreadsheet which splits at semicolons finds no cell inside it.
    private static final CSVFormat CSV =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

    // Blank while all units are at the default location.
    private static final String LOCATIONS = """
            case when exists (select from stock_location) then (
                select jsonb_object_agg(location, on_hand) from stock_level
                where product_id = id and on_hand > 0 having bool_or(location <> 'default'))::text end""";
    private static final String ON_HAND = """
            case when on_hand is not null and exists (select from stock_location)
                 then (select least(sum(on_hand), %d) from stock_level where product_id = id) else on_hand end""".formatted(Row.MAX_INTEGER);

    /** The SQL of each column by its name. Those of a later release come later, so that the others keep their places. */
    private static final ImmutableMap<String, String> COLUMNS = ImmutableMap.<String, String>builder()
            .put("id", "id")
            .putAll(fields(Field.SKU, Field.PUBLISHED))
            .put(CatalogFormat.ON_HAND, ON_HAND)
            .put(CatalogFormat.TRACKED, "tracked")
            .put(CatalogFormat.CATEGORY_PATH, "category")
            .putAll(fields(Field.SALE_PRICE, Field.PRICES))
            .put(CatalogFormat.LOCATIONS, LOCATIONS)
            .buildOrThrow();

    private static final int CATEGORY_PATH = COLUMNS.keySet().asList().indexOf(CatalogFormat.CATEGORY_PATH) + 1;

    private static final String QUERY = """
            select %s from product left join stock on product_id = id order by id""".formatted(String.join(", ", COLUMNS.values()));

    private final AgroalDataSource database;

    ExportService(@DataSource("bulk") AgroalDataSource database) {
        this.database = database;
    }

    /** Throws {@link UncheckedIOException} if {@code out} fails. Neither flushes nor closes it. */
    public void write(Writer out) {
        try (Transaction transaction = new Transaction(database)) {
            transaction.execute("set transaction isolation level repeatable read; set local jit = off");
            ExportedCategories categories = new ExportedCategories(transaction);
            CSVFormat.RFC4180.printRecord(out, COLUMNS.keySet().toArray());
            // The printer hands over a few characters at a time, for each of which a Writer would lock and copy.
            StringBuilder line = new StringBuilder();
            CSVPrinter printer = new CSVPrinter(line, CSV);
            transaction.forEachProduct("product", QUERY, row -> {
                for (int column = 1; column <= COLUMNS.size(); column++) {
                    Object value = row.getObject(column);
                    if (value instanceof String text) {
                        value = CellText.write(column == CATEGORY_PATH ? categories.path(text) : text);
                    }
                    printer.print(value);
                }
                printer.println();
                out.append(line);
                line.setLength(0);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException("The export failed", e);
        }
    }

    private static List<Map.Entry<String, String>> fields(Field first, Field last) {
        return EnumSet.range(first, last).stream()
                .map(field -> Map.entry(field.property(), select(field)))
                .toList();
    }

    private static String select(Field field) {
        return switch (field) {
            case ATTRIBUTES, TAGS, IMAGES, PRICES -> "to_json(nullif(" + field.sqlName() + ", '{}'))::text";
            case SALE_STARTS_AT, SALE_ENDS_AT -> "utc_text(" + field.sqlName() + ")";
            default -> field.sqlName();
        };
    }
}
