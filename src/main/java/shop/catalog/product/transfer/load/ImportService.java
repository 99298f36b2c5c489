package shop.catalog.product.transfer.load;

import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Strings;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.io.Reader;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLState;
import shop.catalog.dictionary.DictionaryRoom;
import shop.catalog.product.transfer.csv.CsvTable;
import shop.catalog.product.transfer.csv.Dates;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.format.Format;
import shop.catalog.product.transfer.format.JsonCells;
import shop.catalog.product.transfer.sql.Transaction;
import shop.catalog.stock.ledger.Ledger;

/** Imports a file in one transaction: stages it, plans the changes, checks them, and only then writes. Blocks. */
@Singleton
public class ImportService {

    /** The report, and the ids of products whose cached stock is now out of date. */
    public record Result(ImportReport report, List<Long> restocked) {}

    static final String LOCK_PATIENCE = "set local lock_timeout = '30s'";

    private final AgroalDataSource database;
    private final ObjectMapper json;
    private final JsonCells cells;
    private final PlanChecker checker;
    private final DictionaryRoom room;

    ImportService(
            @DataSource("bulk") AgroalDataSource database,
            ObjectMapper json,
            JsonCells cells,
            PlanChecker checker,
            DictionaryRoom room) {
        this.database = database;
        this.json = json;
        this.cells = cells;
        this.checker = checker;
        this.room = room;
    }

    public Result run(Reader file, ImportOptions options, @Nullable String actor) {
        Faults faults = options.skipFaultyRows() ? Faults.skippingRows() : Faults.refusing(Status.BAD_REQUEST);
        CsvTable table = new CsvTable(file, Format::recognises, options.decimals(), faults);
        Format format = Format.of(table.header(), cells, new Dates(options.timeZone(), Instant.now()));
        if (options.overwriteStock() && !format.hasStock()) {
            throw ProblemException.invalid(
                    "stock",
                    "is overwrite, but the file has no quantity column such as '"
                            + format.quantity().name()
                            + "'. A Shopify shop with several locations has its stock in the inventory export");
        }
        try (Transaction transaction = new Transaction(database)) {
            CategoryTree categories = CategoryTree.load(transaction);
            LocationCodes locations = LocationCodes.load(transaction);
            FileReading reading;
            try (StagingTable staging = new StagingTable(transaction, json)) {
                reading = FileReading.stage(table, format, categories, locations, staging);
            }
            Statistics statistics = new Statistics(transaction, reading.rows());
            new Planner(transaction, format, options, faults).plan(reading, locations, statistics, checker);
            ImportReport report = report(transaction, table.header(), format, options, reading, locations, faults);

            transaction.execute(LOCK_PATIENCE);
            categories.save(transaction);
            locations.save(transaction);
            if (options.dryRun()) {
                categories.requireRoom(transaction, room, format.source(Field.CATEGORY));
                locations.requireRoom(transaction, room);
                return new Result(report, List.of());
            }
            transaction.execute(Ledger.ATTRIBUTE, "import", Strings.nullToEmpty(actor));
            return new Result(report, write(transaction, statistics, categories, locations, format));
        } catch (SQLException | IOException e) {
            if (e instanceof SQLException failure && lostARace(failure)) {
                throw ProblemException.conflict(
                        "Nothing was imported, since a category of the file was deleted meanwhile. Send it again.");
            }
            throw new IllegalStateException("The import failed", e);
        }
    }

    private static ImportReport report(
            Transaction transaction,
            Header header,
            Format format,
            ImportOptions options,
            FileReading reading,
            LocationCodes locations,
            Faults faults)
            throws SQLException, IOException {
        long created = transaction.number("select count(*) from plan where id is null");
        long updated = transaction.number("select count(id) from plan");
        long skipped = reading.skips().count();
        long failed = faults.rows().size();
        long unchanged = reading.rows() - created - updated - skipped - failed;
        boolean keepsStock = !options.overwriteStock() && updated + unchanged > 0;
        return new ImportReport(
                format.name(),
                options.dryRun(),
                created,
                updated,
                unchanged,
                skipped,
                failed,
                Warnings.collect(transaction, keepsStock, locations),
                faults.listed(),
                reading.skips().first(),
                header.unread());
    }

    private List<Long> write(
            Transaction transaction,
            Statistics statistics,
            CategoryTree categories,
            LocationCodes locations,
            Format format)
            throws SQLException, IOException {
        List<Long> restocked;
        try {
            ProductWriter.write(transaction, statistics);
            categories.requireRoom(transaction, room, format.source(Field.CATEGORY));
            locations.requireRoom(transaction, room);
            // Last, since reservations of these products wait from here to the commit.
            restocked = StockWriter.write(transaction, statistics, format.quantity());
        } catch (SQLException e) {
            if (lostARace(e)) {
                throw ProductWriter.overtaken(transaction);
            }
            throw e;
        }
        transaction.commit();
        return restocked;
    }

    private static boolean lostARace(SQLException failure) {
        return PSQLState.UNIQUE_VIOLATION.getState().equals(failure.getSQLState())
                || PSQLState.FOREIGN_KEY_VIOLATION.getState().equals(failure.getSQLState());
    }
}
