package shop.catalog.product.transfer.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.PGCopyOutputStream;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.product.transfer.format.Entry;
import shop.catalog.product.transfer.format.Warning;
import shop.catalog.product.transfer.sql.Transaction;

/** Copies entries into the temporary table {@code staged}, so that the database holds the file and the heap does not. */
final class StagingTable implements AutoCloseable {

    private static final String CREATE = """
            create temporary table staged (
                line bigint, faulty boolean, sells boolean, sku text collate "C",
                name text, description text, category text, brand text, group_code text,
                attributes jsonb, tags text[], images text[], published boolean,
                price numeric, compare_at_price numeric, currency text,
                sale_price numeric, sale_starts_at timestamptz, sale_ends_at timestamptz, prices jsonb,
                on_hand bigint, tracked boolean, locations jsonb,
                keys text[] collate "C", parent text collate "C",
                option_names text[], option_values text[], picture text, picture_position bigint,
                sku_given boolean, derived_sku text collate "C", former_sku text, currency_sign text,
                shares_stock boolean, needs_variants boolean, spoils_variants boolean, warnings text[]
            ) on commit drop""";

    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?E\\+\\d\\d");

    private final ObjectMapper json;
    private final CopyIn copy;
    private final Writer out;
    private final StringBuilder line = new StringBuilder();

    StagingTable(Transaction transaction, ObjectMapper json) throws SQLException, IOException {
        this.json = json;
        transaction.execute(CREATE);
        copy = transaction.copyIn("copy staged from stdin (format csv)");
        out = new BufferedWriter(new OutputStreamWriter(new PGCopyOutputStream(copy), UTF_8));
    }

    void add(
            Row row,
            Entry entry,
            @Nullable String categoryCode,
            Map<String, @Nullable Long> counts,
            boolean spoilsVariants)
            throws IOException {
        Entry.Details details = entry.details();
        Entry.Options options = entry.family().options();
        Entry.Picture picture = entry.family().picture();
        write(
                row.number(),
                row.faulty(),
                entry.skipReason() == null,
                entry.sku() == null ? entry.derivedSku() : entry.sku(),
                details.name(),
                details.description(),
                categoryCode,
                details.brand(),
                details.group(),
                json(details.attributes()),
                array(details.tags()),
                array(details.images()),
                details.published(),
                entry.prices().price(),
                entry.prices().compareAtPrice(),
                entry.prices().currency(),
                entry.prices().sale().price(),
                entry.prices().sale().startsAt(),
                entry.prices().sale().endsAt(),
                json(entry.prices().others()),
                entry.stock().onHand(),
                entry.stock().tracked(),
                counts.isEmpty() ? null : json(counts),
                array(entry.family().keys()),
                entry.family().parent(),
                options == null ? null : array(options.names()),
                options == null ? null : array(options.values()),
                picture == null ? null : picture.url(),
                picture == null ? null : picture.position(),
                entry.sku() != null,
                entry.derivedSku(),
                entry.formerSku(),
                row.currencySign(),
                entry.stock().shared(),
                entry.family().needsVariants(),
                spoilsVariants,
                array(warnings(entry)));
    }

    void finish() throws IOException {
        out.close();
    }

    @Override
    public void close() throws SQLException {
        if (copy.isActive()) {
            copy.cancelCopy();
        }
    }

    // A CSV library's printer would be the slowest step of reading a file. Only null stands without quotes.
    private void write(@Nullable Object... values) throws IOException {
        line.setLength(0);
        for (Object value : values) {
            if (value != null) {
                line.append('"').append(value.toString().replace("\"", "\"\"")).append('"');
            }
            line.append(',');
        }
        line.setCharAt(line.length() - 1, '\n');
        out.append(line);
    }

    private @Nullable String json(@Nullable Object value) throws IOException {
        return value == null ? null : json.writeValueAsString(value);
    }

    private static @Nullable List<String> warnings(Entry entry) {
        List<String> kinds = new ArrayList<>();
        entry.warnings().forEach(kind -> kinds.add(kind.name()));
        String sku = entry.sku();
        if (sku == null && entry.skipReason() == null) {
            kinds.add(Warning.DERIVED_SKU.name());
        } else if (sku != null && sku.contains("E+") && ROUNDED.matcher(sku).matches()) {
            kinds.add(Warning.ROUNDED_SKU.name());
        }
        return kinds.isEmpty() ? null : kinds;
    }

    private static @Nullable String array(@Nullable List<String> items) {
        return items == null ? null : items.stream().map(StagingTable::element).collect(joining(",", "{", "}"));
    }

    private static String element(String item) {
        return '"' + item.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
