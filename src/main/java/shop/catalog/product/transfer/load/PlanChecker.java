package shop.catalog.product.transfer.load;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import jakarta.inject.Singleton;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validator;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import shop.catalog.product.ProductRequest;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.CsvTable;
import shop.catalog.product.transfer.csv.CurrencySigns;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.format.Format;
import shop.catalog.product.transfer.sql.Transaction;

/**
 * Holds the planned products to the API's own rules. It sees each as it will be stored, inherited and kept values
 * included, and never one that stays as it is: what plain SQL has stored can always be exported and imported again.
 */
@Singleton
class PlanChecker {

    private static final String REPEATED_SKUS = """
            select line, first
            from (select line, min(line) over (partition by sku, location) as first
                  from staged where sells and sku is not null) rows
            where line > first
            order by line""";

    private static final String RELABELLED = """
            select line, relabels_file, stored_currency, requested_currency, currency
            from plan where (relabels_file or relabels_stored) and not faulty
            order by line""";

    private final Validator validator;
    private final ObjectReader attributes;

    PlanChecker(Validator validator, ObjectMapper json) {
        this.validator = validator;
        this.attributes = json.readerFor(new TypeReference<Map<String, String>>() {});
    }

    static void checkRepeats(Transaction transaction, Format format, Faults faults) throws SQLException, IOException {
        String sku = format.source(Field.SKU).name();
        transaction.forEach(
                REPEATED_SKUS,
                row -> faults.add(row.getLong("line"), sku, "repeats the SKU of row " + row.getLong("first")));
    }

    void check(Transaction transaction, Format format, FileReading reading, Faults faults)
            throws SQLException, IOException {
        String currency = format.source(Field.CURRENCY).name();
        transaction.forEach(RELABELLED, row -> faults.add(row.getLong("line"), currency, relabelling(row)));
        boolean creates = format.source(Field.NAME).present()
                && format.source(Field.PRICE).present();
        String unknown = "is an unknown SKU, and a new product needs a column for its name and one for its price"
                + (reading.foreignHeader() ? ". " + CsvTable.UNKNOWN_LANGUAGE : "");
        transaction.forEachProduct("plan", "select * from plan where (id is null or changed) and not faulty", row -> {
            if (!creates && row.getObject("id") == null && (row.getString("sku") != null || reading.foreignHeader())) {
                faults.add(row.getLong("line"), format.source(Field.SKU).name(), unknown);
            } else {
                validate(row, format, faults);
            }
        });
    }

    private void validate(ResultSet row, Format format, Faults faults) throws SQLException, IOException {
        long line = row.getLong("line");
        for (ConstraintViolation<ProductRequest> violation : validator.validate(product(row))) {
            Field field =
                    Field.named(violation.getPropertyPath().iterator().next().getName());
            Column column = format.source(field);
            faults.add(line, column.name(), cause(violation, field, column));
        }
        String sign = row.getString("currency_sign");
        String currency = row.getString("currency");
        if (sign != null && currency != null && !CurrencySigns.mayMean(sign, currency)) {
            faults.add(line, format.source(Field.PRICE).name(), "is in " + sign + ", but the currency is " + currency);
        }
    }

    private static String relabelling(ResultSet row) throws SQLException {
        String stored = row.getString("stored_currency");
        if (row.getBoolean("relabels_file")) {
            return "is %s for this product, but the request says %s; leave that out, and name currencies in a currency column"
                    .formatted(stored, row.getString("requested_currency"));
        }
        return "would relabel a stored %s price as %s; add columns for both the price and the price before a sale"
                .formatted(stored, row.getString("currency"));
    }

    private static String cause(ConstraintViolation<ProductRequest> violation, Field field, Column column) {
        if (violation.getInvalidValue() != null) {
            return violation.getMessage();
        }
        if (field == Field.CURRENCY) {
            return "is missing; add a currency column or, if all of the file's prices share one, name it as in currency=EUR";
        }
        return column.present() ? "must not be blank" : "is a column that a new product needs";
    }

    private ProductRequest product(ResultSet row) throws SQLException, IOException {
        return new ProductRequest(
                row.getString("sku"),
                row.getString("name"),
                row.getBigDecimal("price"),
                row.getString("currency"),
                row.getBigDecimal("compare_at_price"),
                null,
                Map.of(),
                row.getString("description"),
                row.getString("category"),
                row.getString("brand"),
                row.getString("group_code"),
                attributes.readValue(row.getString("attributes")),
                texts(row, "tags"),
                texts(row, "images"),
                row.getBoolean("published"),
                null);
    }

    private static List<String> texts(ResultSet row, String column) throws SQLException {
        // One too many is enough to have the product refused, and each further one could be a violation to hold.
        return Arrays.stream((String[]) row.getArray(column).getArray())
                .limit(ProductRequest.MAX_LIST + 1)
                .toList();
    }
}
