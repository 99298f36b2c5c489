package shop.catalog.product.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import cacheguard.cache.Documents;
import cacheguard.database.DatabaseFailures;
import cacheguard.database.Jdbc;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.databind.util.RawValue;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shop.catalog.bulk.Step;
import shop.catalog.product.PricesColumn;
import shop.catalog.product.ProductRequest;
import shop.catalog.product.ProductRules;
import shop.catalog.product.Sale;

/** Writes many products with two statements, since the change log's triggers cost more for a statement than for a row. */
@Singleton
record ChangeWriter(Jdbc jdbc, Documents documents) {

    private record Column(String name, Function<ProductRequest, @Nullable Object> value) {

        static Column ofSale(String name, Function<Sale, @Nullable Object> part) {
            return new Column(name, product -> product.sale() == null ? null : part.apply(product.sale()));
        }

        boolean differsIn(Change change) {
            return change.before() == null
                    || !Objects.equals(value.apply(change.before()), value.apply(change.after()));
        }
    }

    private static final List<Column> COLUMNS = List.of(
            new Column("name", ProductRequest::name),
            new Column("price", ProductRequest::price),
            new Column("currency", ProductRequest::currency),
            new Column("compare_at_price", ProductRequest::compareAtPrice),
            Column.ofSale("sale_price", Sale::price),
            Column.ofSale("sale_starts_at", Sale::startsAt),
            Column.ofSale("sale_ends_at", Sale::endsAt),
            new Column("prices", product -> new RawValue(PricesColumn.write(product.prices()))),
            new Column("description", ProductRequest::description),
            new Column("category", ProductRequest::category),
            new Column("brand", ProductRequest::brand),
            new Column("group_code", ProductRequest::group),
            new Column("attributes", ProductRequest::attributes),
            new Column("tags", ProductRequest::tags),
            new Column("images", ProductRequest::images),
            new Column("published", ProductRequest::published));

    private static final String INSERT = """
            insert into product (sku, %1$s)
            select sku, %1$s from json_populate_recordset(null::product, ?::json)
            on conflict (sku) do nothing""";

    // It leaves the SKU alone. To name it would take the lock of a key change, which reservations cannot share.
    private static final String UPDATE = """
            update product set (%s) = row (%s)
            from json_populate_recordset(null::product, ?::json) changed
            where product.sku = changed.sku""";

    /** The classes of SQLSTATE that tell of a row: bad data, a constraint, or an error that a trigger raised. */
    private static final String ABOUT_A_ROW = "(22|23|P0)...";

    /**
     * Returns the refusals by SKU. A statement that fails is tried in halves, until the rows to blame stand alone.
     *
     * @param patient whether a lock fails the whole step, which is then tried again
     */
    Map<String, ProblemException> write(List<Change> changes, boolean patient) {
        Map<String, ProblemException> refusals = new HashMap<>();
        if (changes.isEmpty()) {
            return refusals;
        }
        jdbc.update("savepoint changes");
        ProblemException refusal = attempt(changes, patient);
        if (refusal != null) {
            jdbc.update("rollback to savepoint changes");
        }
        jdbc.update("release savepoint changes");
        if (refusal != null && changes.size() == 1) {
            refusals.put(changes.get(0).after().sku(), refusal);
        } else if (refusal != null) {
            int half = changes.size() / 2;
            refusals.putAll(write(changes.subList(0, half), patient));
            refusals.putAll(write(changes.subList(half, changes.size()), patient));
        }
        return refusals;
    }

    private @Nullable ProblemException attempt(List<Change> changes, boolean patient) {
        try {
            update(changes.stream().filter(change -> change.before() != null).toList());
            if (insert(
                    changes.stream().filter(change -> change.before() == null).toList())) {
                return null;
            }
        } catch (IllegalStateException failure) {
            if (!DatabaseFailures.isLockWait(failure)) {
                return explain(failure);
            }
        }
        if (patient) {
            throw Step.locked();
        }
        return Step.locked();
    }

    private static ProblemException explain(IllegalStateException failure) {
        if (!(failure.getCause() instanceof SQLException cause)
                || !String.valueOf(cause.getSQLState()).matches(ABOUT_A_ROW)) {
            throw failure;
        }
        return Objects.requireNonNullElseGet(ProductRules.refusal(cause), () -> ProblemException.causedBy(failure));
    }

    /** Returns false if another transaction has created one of them since it was looked for. */
    private boolean insert(List<Change> changes) {
        return changes.isEmpty()
                || jdbc.update(INSERT.formatted(names("", COLUMNS)), rows(changes, COLUMNS)) == changes.size();
    }

    /** Names only the columns that differ, so that a price list does not write every description again. */
    private void update(List<Change> changes) {
        List<Column> columns = COLUMNS.stream()
                .filter(column -> changes.stream().anyMatch(column::differsIn))
                .toList();
        if (!columns.isEmpty()) {
            jdbc.update(UPDATE.formatted(names("", columns), names("changed.", columns)), rows(changes, columns));
        }
    }

    private String rows(List<Change> changes, List<Column> columns) {
        List<Map<String, @Nullable Object>> rows =
                changes.stream().map(change -> row(change.after(), columns)).toList();
        return new String(documents.of(rows).json(), UTF_8);
    }

    private static Map<String, @Nullable Object> row(ProductRequest product, List<Column> columns) {
        Map<String, @Nullable Object> row = new HashMap<>();
        row.put("sku", product.sku());
        columns.forEach(column -> row.put(column.name(), column.value().apply(product)));
        return row;
    }

    private static String names(String prefix, List<Column> columns) {
        return columns.stream().map(column -> prefix + column.name()).collect(joining(", "));
    }
}
