package shop.catalog.product.transfer.load;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import jakarta.inject.Singleton;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Path;
import jakarta.validation.Validator;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.hibernate.validator.HibernateValidatorFactory;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.PriceRequest;
import shop.catalog.product.ProductRequest;
import shop.catalog.product.Sale;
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
            from (select line, min(line) over (partition by sku, case when ? then jsonb_path_query_first(locations, '$.keyvalue().key') end) as first
                  from staged where sells and sku is not null) rows
            where line > first
            order by line""";

    private static final String RELABELLED = """
            select line, stored_currency, currency from plan where relabels and not faulty order by line""";

    private final Validator validator;
    private final ObjectReader attributes;
    private final ObjectReader prices;

    PlanChecker(HibernateValidatorFactory validators, ObjectMapper json) {
        this.validator = validators
                .usingContext()
                .traversableResolver(new NothingLazy())
                .enableTraversableResolverResultCache(false)
                .getValidator();
        this.attributes = json.readerFor(new TypeReference<Map<String, String>>() {});
        this.prices = json.readerFor(new TypeReference<Map<String, PriceRequest>>() {});
    }

    static void checkRepeats(Transaction transaction, Format format, Faults faults) throws SQLException, IOException {
        String sku = format.source(Field.SKU).name();
        transaction.forEach(
                REPEATED_SKUS,
                row -> faults.add(row.getLong("line"), sku, "repeats the SKU of row " + row.getLong("first")),
                format.hasRowPerLocation());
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
        String other = row.getString("other_currency");
        for (ConstraintViolation<ProductRequest> violation : validator.validate(product(row))) {
            Field field = blamed(violation.getPropertyPath(), other != null);
            Column column = format.source(field);
            faults.add(line, column.name(), cause(violation, field, column, other));
        }
        String sign = row.getString("currency_sign");
        String currency = other == null ? row.getString("currency") : other;
        if (sign != null && currency != null && !CurrencySigns.mayMean(sign, currency)) {
            faults.add(line, format.source(Field.PRICE).name(), "is in " + sign + ", but the currency is " + currency);
        }
    }

    /** What a row says in another currency than the product's own stands in {@code prices}, but came from its columns. */
    private static Field blamed(Path path, boolean otherCurrency) {
        String whole = path.toString();
        boolean inPrices = whole.startsWith(Field.PRICES.property());
        if (inPrices && !otherCurrency) {
            return Field.PRICES;
        }
        if (!inPrices && !whole.startsWith("sale")) {
            return Field.named(path.iterator().next().getName());
        }
        return switch (whole.substring(whole.lastIndexOf('.') + 1)) {
            case "price" -> whole.endsWith("sale.price") ? Field.SALE_PRICE : Field.PRICE;
            case "compareAtPrice" -> Field.COMPARE_AT_PRICE;
            case "startsAt" -> Field.SALE_STARTS_AT;
            case "endsAt" -> Field.SALE_ENDS_AT;
            default -> Field.CURRENCY;
        };
    }

    private static String relabelling(ResultSet row) throws SQLException {
        return "would relabel a stored %s price as %s; add columns for price, compareAtPrice and salePrice"
                .formatted(row.getString("stored_currency"), row.getString("currency"));
    }

    private static String cause(
            ConstraintViolation<ProductRequest> violation, Field field, Column column, @Nullable String otherCurrency) {
        if (field == Field.PRICES) {
            return violation.getPropertyPath() + " " + violation.getMessage();
        }
        if (violation.getInvalidValue() != null) {
            return violation.getMessage();
        }
        if (field == Field.CURRENCY) {
            return "is missing; add a currency column or, if all of the file's prices share one, name it as in currency=EUR";
        }
        if (field == Field.PRICE && otherCurrency != null && !column.present()) {
            return "is a column that this row needs, since the product has no price in " + otherCurrency + " yet";
        }
        return column.present()
                ? "must not be blank"
                : "is a column that a new " + (field == Field.SALE_PRICE ? "sale" : "product") + " needs";
    }

    private ProductRequest product(ResultSet row) throws SQLException, IOException {
        return new ProductRequest(
                row.getString("sku"),
                row.getString("name"),
                row.getBigDecimal("price"),
                row.getString("currency"),
                row.getBigDecimal("compare_at_price"),
                sale(row),
                prices.readValue(row.getString("prices")),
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

    private static @Nullable Sale sale(ResultSet row) throws SQLException {
        BigDecimal price = row.getBigDecimal("sale_price");
        Instant start = instant(row, "sale_starts_at");
        Instant end = instant(row, "sale_ends_at");
        return price == null && start == null && end == null ? null : new Sale(price, start, end);
    }

    private static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    private static List<String> texts(ResultSet row, String column) throws SQLException {
        // One too many is enough to have the product refused, and each further one could be a violation to hold.
        return Arrays.stream((String[]) row.getArray(column).getArray())
                .limit(ProductRequest.MAX_LIST + 1)
                .toList();
    }
}
