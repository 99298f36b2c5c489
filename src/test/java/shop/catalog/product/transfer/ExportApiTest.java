package shop.catalog.product.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Collections;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.Roles;
import shop.catalog.product.ProductRequest;
import shop.catalog.product.Products;

@QuarkusTest
class ExportApiTest {

    private final Shop shop = new Shop();

    @AfterEach
    void removeProducts() {
        Sql.shared().execute("delete from product where strpos(sku, ?) > 0", shop.own("~"));
    }

    @Test
    void writesDraftsAndStockAndKeepsFormulasText() {
        shop.imports("", """
                sku,name,price,currency,description,tags,attributes,published,onHand
                ~-1,=1+1,12.50,EUR,"say ""hi""; go","[""a,b""]","{""Size"": ""M""}",no,3
                """, 1, 0, 0, 0);

        assertThat(export().lines())
                .startsWith("id,sku,name,price,currency,compareAtPrice,description,category,brand,group,attributes,"
                        + "tags,images,published,onHand,tracked,categoryPath")
                .contains(shop.id("~-1") + shop.own("""
                        ,"~-1","'=1+1",12.50,"EUR",,"say ""hi""; go",,,,"{""Size"": ""M""}","[""a,b""]",,"false",3,"true","""));
        assertThat(shop.stored("name")).containsExactly("=1+1");
    }

    @Test
    void importingAnExportChangesNothingWhateverPlainSqlHasStored() {
        Random random = new Random(11);
        for (int i = 0; i < 60; i++) {
            Stream<String> sku = Stream.of(AwkwardText.next(random) + shop.own("~") + i + AwkwardText.next(random));
            Stream<String> rest =
                    Stream.generate(() -> AwkwardText.next(random)).limit(9);
            Sql.shared().execute("""
                    insert into product (sku, name, price, currency, description, brand, group_code, attributes, tags, images)
                    values (?, coalesce(nullif(?, ''), ' '), 1.250, 'KWD', ?, nullif(?, ''), nullif(?, ''),
                            jsonb_build_object(?::text, ?::text), array[?, ?], array[?])
                    """, Stream.concat(sku, rest).toArray());
        }

        importsUnchanged(60);
    }

    @Test
    void theLargestProductSurvivesTheRoundTrip() {
        String value = "v".repeat(ProductRequest.MAX_VALUE);
        Products.create(
                "sku", shop.own("~"),
                "description", "d".repeat(ProductRequest.MAX_DESCRIPTION),
                "images", Collections.nCopies(ProductRequest.MAX_LIST, value),
                "tags", Collections.nCopies(ProductRequest.MAX_LIST, "t".repeat(ProductRequest.MAX_CODE)),
                "attributes",
                        IntStream.range(0, ProductRequest.MAX_ATTRIBUTES)
                                .boxed()
                                .collect(toMap("%0255d"::formatted, number -> value)));

        importsUnchanged(1);
    }

    /** A quote, a control character and a comma. No single request could carry such a product, but several can. */
    @ParameterizedTest
    @ValueSource(ints = {'"', 1, ','})
    void soDoesOneThatGrowsWhenItIsEscaped(int character) {
        Sql.shared().execute("""
                insert into product (sku, name, price, currency, description, tags, images, attributes)
                select ?, 'Large', 1, 'EUR', repeat(c, 65535), array_fill(rpad('t', 255, c), '{250}'),
                    array_fill(rpad('i', 2048, c), '{250}'),
                    (select jsonb_object_agg(rpad(n::text, 255, c), repeat(c, 2048)) from generate_series(1, 100) n)
                from chr(?) c""", shop.own("~"), character);

        importsUnchanged(1);
    }

    @Test
    void anotherServiceGetsTheCategoriesAsTheyWere() {
        Sql.shared().execute(shop.own("""
                insert into dictionary_entry values
                    ('categories', '~-z', 'Home > "Garden"', null), ('categories', '~-a', 'Pots', '~-z');
                insert into product (sku, name, price, currency, category) values ('~', 'Pot', 1, 'EUR', '~-a')"""));
        String file = export().lines()
                .filter(line -> line.startsWith("id,sku,") || line.contains(shop.own("~")))
                .collect(joining("\n"));
        removeProducts();
        Sql.shared().execute("delete from dictionary_entry where starts_with(code, ?)", shop.own("~"));

        assertThat(shop.faults(400, "", file.replace("Pots", "")))
                .singleElement()
                .asString()
                .contains("1 to 200 characters");
        shop.imports("", file, 1, 0, 0, 0);

        assertThat(shop.categories()).containsExactly("~-z/~-a=Pots", "/~-z=Home > \"Garden\"");
        assertThat(shop.stored("category")).containsExactly("~-a");
    }

    @Test
    void onlyWritersExport() {
        Api.anonymous().get("/products/export").then().statusCode(401);
        Api.as("shopper", Roles.CHECKOUT).get("/products/export").then().statusCode(403);
    }

    private static void importsUnchanged(int atLeast) {
        Shop.post(Api.admin().contentType("text/csv; charset=utf-8"), "stock=overwrite", export().getBytes(UTF_8))
                .statusCode(200)
                .body("created", equalTo(0), "updated", equalTo(0), "unchanged", greaterThanOrEqualTo(atLeast));
    }

    private static String export() {
        return Api.as("editor", Roles.CATALOG_WRITER)
                .accept("text/csv")
                .get("/products/export")
                .then()
                .statusCode(200)
                .contentType("text/csv")
                .header("Cache-Control", containsString("no-store"))
                .extract()
                .asString();
    }
}
