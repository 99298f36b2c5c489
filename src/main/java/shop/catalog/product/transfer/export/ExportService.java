package shop.catalog.product.transfer.export;

import static java.util.stream.Collectors.joining;

import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import shop.catalog.product.transfer.csv.CellText;
import shop.catalog.product.transfer.format.CatalogFormat;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.sql.Transaction;

/** Writes all products, drafts included, in the catalog's own format and as of one moment. Blocks. */
@Singleton
public class ExportService {

    // All text is quoted, so that a spreadsheet which splits at semicolons finds no cell inside it.
    private static final CSVFormat CSV =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

    private static final List<String> HEADER = Stream.of(
                    Stream.of("id"),
                    Arrays.stream(Field.values()).map(Field::property),
                    Stream.of(CatalogFormat.ON_HAND, CatalogFormat.TRACKED, CatalogFormat.CATEGORY_PATH))
            .flatMap(names -> names)
            .toList();

    private static final String QUERY = """
            select id, %s, on_hand, tracked
            from product left join stock on product_id = id
            order by id""".formatted(
                    Arrays.stream(Field.values()).map(ExportService::select).collect(joining(", ")));

    private final AgroalDataSource database;

    ExportService(@DataSource("bulk") AgroalDataSource database) {
        this.database = database;
    }

    /** Throws {@link UncheckedIOException} if {@code out} fails. Neither flushes nor closes it. */
    public void write(Writer out) {
        try (Transaction transaction = new Transaction(database)) {
            transaction.execute("set transaction isolation level repeatable read");
            ExportedCategories categories = new ExportedCategories(transaction);
            CSVFormat.RFC4180.printRecord(out, HEADER.toArray());
            CSVPrinter printer = new CSVPrinter(out, CSV);
            transaction.forEachProduct("product", QUERY, row -> {
                for (int column = 1; column < HEADER.size(); column++) {
                    Object value = row.getObject(column);
                    printer.print(value instanceof String text ? CellText.write(text) : value);
                }
                String category = row.getString(Field.CATEGORY.sqlName());
                printer.print(category == null ? null : CellText.write(categories.path(category)));
                printer.println();
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException("The export failed", e);
        }
    }

    private static String select(Field field) {
        return switch (field) {
            case ATTRIBUTES, TAGS, IMAGES -> "to_json(nullif(" + field.sqlName() + ", '{}'))::text";
            default -> field.sqlName();
        };
    }
}
