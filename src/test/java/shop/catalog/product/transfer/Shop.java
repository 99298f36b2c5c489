package shop.catalog.product.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.restassured.path.json.JsonPath;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.UUID;

/** One test's part of the shared catalog. In its files, SKUs and queries, {@code ~} stands for a prefix of its own. */
final class Shop {

    private final String prefix = "t" + UUID.randomUUID().toString().substring(0, 8);

    String own(String text) {
        return text.replace("~", prefix);
    }

    ValidatableResponse send(String query, String file) {
        return send(Api.admin(), query, file);
    }

    ValidatableResponse send(RequestSpecification caller, String query, String file) {
        return post(
                caller.contentType("text/csv; charset=utf-8"), query, own(file).getBytes(UTF_8));
    }

    static ValidatableResponse post(RequestSpecification caller, String query, byte[] file) {
        return caller.body(file)
                .post(query.isEmpty() ? "/products/import" : "/products/import?" + query)
                .then();
    }

    /** Imports a file and checks the numbers of created, updated, unchanged and skipped rows. */
    JsonPath imports(String query, String file, Integer... counts) {
        ValidatableResponse response = send(query, file);
        assertThat(response.extract().statusCode())
                .as(response.extract().asString())
                .isEqualTo(200);
        JsonPath report = response.extract().jsonPath();
        assertThat(List.of("created", "updated", "unchanged", "skipped"))
                .map(report::getInt)
                .containsExactly(counts);
        return report;
    }

    /** The faults of a refused file, each as "row column: cause". */
    List<String> faults(int status, String query, String file) {
        return errors(send(query, file).statusCode(status).extract().jsonPath());
    }

    /** The warnings of a report, each as "KIND [rows]". */
    static List<String> warnings(JsonPath report) {
        return report.getList("warnings.collect { it.kind + ' ' + it.rows }");
    }

    /** The faults that a report or a refusal lists, each as "row column: cause". */
    static List<String> errors(JsonPath answer) {
        return answer.getList("errors.collect { it.row + ' ' + it.column + ': ' + it.cause }");
    }

    /** These columns of each product and its stock, in the order of creation, with "-" for null. */
    List<String> stored(String... columns) {
        String row = "array_to_string(array[" + String.join("::text, ", columns) + "::text], ' | ', '-')";
        return Sql.shared()
                .queryStrings(
                        "select replace(" + row + ", ?, '~') from product left join stock on product_id = id"
                                + " where starts_with(sku, ?) order by id",
                        prefix,
                        prefix);
    }

    /** The units of each product that has a row for stock, as "SKU location=units ...". */
    List<String> levels() {
        return Sql.shared().queryStrings("""
                select replace(concat_ws(' ', sku, string_agg(location || '=' || on_hand, ' ' order by location <> 'default', location)
                                                       filter (where on_hand > 0)), ?, '~')
                from product join stock_level on product_id = id where starts_with(sku, ?) group by id order by id
                """, prefix, prefix);
    }

    long id(String sku) {
        return Sql.shared().queryLong("select id from product where sku = ?", own(sku));
    }

    /** The categories, each as "parent/code=label". */
    List<String> categories() {
        return Sql.shared().queryStrings("""
                select replace(concat(parent, '/', code, '=', label), ?, '~') from dictionary_entry
                where dictionary = 'categories' and starts_with(code, ?) order by code collate "C"
                """, prefix, prefix);
    }
}
