package shop.catalog.product.transfer.load;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.io.Reader;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLState;
import shop.catalog.dictionary.DictionaryRoom;
import shop.catalog.product.transfer.csv.CsvTable;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.format.Format;
import shop.catalog.product.transfer.sql.Transaction;

/** Imports a file in one transaction: stages it, plans the changes, checks them, and only then writes. Blocks. */
@Singleton
public class ImportService {

    /** The report, and the ids of products whose cached stock is now out of date. */
    public record Result(ImportReport report, List<Long> restocked) {}

    static final String LOCK_PATIENCE = "set local lock_timeout = '30s'";

    private final AgroalDataSource database;
    private final ObjectMapper json;
    private final PlanChecker checker;
    private final DictionaryRoom room;

    ImportService(
            @DataSource("bulk") AgroalDataSource database,
            ObjectMapper json,
            PlanChecker checker,
            DictionaryRoom room) {
        this.database = database;
        this.json = json;
        this.checker = checker;
        this.room = room;
    }

    public Result run(Reader file, ImportOptions options, @Nullable String actor) {
        Faults faults = new Faults(Status.BAD_REQUEST.getStatusCode());
        CsvTable table = new CsvTable(file, Format::recognises, options.decimals(), faults);
        Format format = Format.of(table.header(), json, LocalDate.now(ZoneOffset.UTC));
        try (Transaction transaction = new Transaction(database)) {
            transaction.execute("select set_config('catalog.stock_actor', ?, true)", actor);
            CategoryTree categories = CategoryTree.load(transaction);
            FileReading reading;
            try (StagingTable staging = new StagingTable(transaction, json)) {
                reading = FileReading.stage(table, format, categories, staging);
            }
            Statistics statistics = new Statistics(transaction, reading.products());
            plan(transaction, statistics, format, options);
            checker.check(transaction, format, faults);
            faults.refuseIfAny();
            StockWriter.check(transaction, format.quantity());

            long created = transaction.number("select count(*) from plan where id is null");
            long updated = transaction.number("select count(id) from plan");
            var report = new ImportReport(
                    format.name(),
                    options.dryRun(),
                    created,
                    updated,
                    reading.products() - created - updated,
                    reading.skipped(),
                    reading.skips(),
                    table.header().unread());
            transaction.execute(LOCK_PATIENCE);
            categories.save(transaction);
            if (options.dryRun()) {
                categories.requireRoom(transaction, room);
                return new Result(report, List.of());
            }
            return new Result(report, write(transaction, statistics, categories, format));
        } catch (SQLException | IOException e) {
            if (e instanceof SQLException failure && lostARace(failure)) {
                throw ProductWriter.overtaken();
            }
            throw new IllegalStateException("The import failed", e);
        }
    }

    private static void plan(Transaction transaction, Statistics statistics, Format format, ImportOptions options)
            throws SQLException {
        // The file has arrived, so a pause from here on means that this instance has frozen, perhaps with locks.
        transaction.execute("set local idle_in_transaction_session_timeout = '3s'; set local tcp_user_timeout = '3s'");
        if (!options.dryRun()) {
            // Imports take turns from here, so that the later one plans against what the earlier one wrote.
            transaction.execute("select pg_advisory_xact_lock(hashtextextended('product import', 0))");
        }
        transaction.execute("set local work_mem = '64MB'; set local jit = off; analyze staged (sku, sells, parent)");
        statistics.refresh();
        transaction.execute(PlanQuery.of(format, options.overwriteStock()), options.currency());
        transaction.execute("create index on plan (id) where restocked");
        transaction.execute("analyze plan (id, sku, changed, restocked, on_hand, tracked)");
    }

    private List<Long> write(Transaction transaction, Statistics statistics, CategoryTree categories, Format format)
            throws SQLException, IOException {
        transaction.execute("set local catalog.stock_reason = 'import'");
        ProductWriter.write(transaction, statistics);
        categories.requireRoom(transaction, room);
        // Last, since reservations of these products wait from here to the commit.
        List<Long> restocked = StockWriter.write(transaction, statistics, format.quantity());
        transaction.commit();
        return restocked;
    }

    private static boolean lostARace(SQLException failure) {
        return PSQLState.UNIQUE_VIOLATION.getState().equals(failure.getSQLState())
                || PSQLState.FOREIGN_KEY_VIOLATION.getState().equals(failure.getSQLState());
    }
}
