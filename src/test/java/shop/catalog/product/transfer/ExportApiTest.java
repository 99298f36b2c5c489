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
import java.util.List;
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
                .startsWith(
                        "id,sku,name,price,currency,compareAtPrice,description,category,brand,group,attributes,"
                                + "tags,images,published,onHand,tracked,categoryPath,salePrice,saleStartsAt,saleEndsAt,prices,locations")
                .contains(shop.id("~-1") + shop.own("""
                        ,"~-1","'=1+1",12.50,"EUR",,"say ""hi""; go",,,,"{""Size"": ""M""}","[""a,b""]",,"false",3,"true",,,,,,"""));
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
        String file = ownExport();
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
    void anotherServiceGetsSalesCurrenciesAndLocationsAsTheyWere() {
        Sql.shared().execute(shop.own("""
                insert into dictionary_entry values ('locations', '~ Shop', 'Shop', null);
                insert into product (sku, name, price, currency, sale_price, sale_starts_at, sale_ends_at, prices)
                values ('~', 'Pot', 9, 'EUR', 7, '2001-01-01 00:00:00.25Z', '2999-01-01 23:59:59Z', jsonb_build_object(
                    'GBP', price_entry(8, 10, 6.50, null, '2999-01-01Z'), 'JPY', price_entry(1200)));
                insert into stock (product_id, on_hand) select id, 3 from product where sku = '~';
                insert into stock_location (product_id, location, on_hand) select id, '~ Shop', 4 from product where sku = '~'"""));
        String[] prices = {"price", "sale_price", "sale_starts_at", "sale_ends_at", "prices"};
        List<String> before = shop.stored(prices);
        String file = ownExport();
        assertThat(file).contains(",7,\"true\",");
        shop.imports("stock=overwrite&timeZone=Asia/Tokyo", file, 0, 0, 1, 0);
        removeProducts();
        Sql.shared().execute("delete from dictionary_entry where starts_with(code, ?)", shop.own("~"));

        shop.imports("", file, 1, 0, 0, 0);

        assertThat(shop.stored(prices)).isEqualTo(before);
        assertThat(shop.levels()).containsExactly("~ default=3 ~ Shop=4");
    }

    @Test
    void onlyWritersExport() {
        Api.anonymous().get("/products/export").then().statusCode(401);
        Api.as("shopper", Roles.CHECKOUT).get("/products/export").then().statusCode(403);
    }

    private String ownExport() {
        return export().lines()
                .filter(line -> line.startsWith("id,sku,") || line.contains(shop.own("~")))
                .collect(joining("\n"));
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
