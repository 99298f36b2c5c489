package shop.catalog.product.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.Roles;
import shop.catalog.product.Products;

@QuarkusTest
class ImportApiTest {

    private static final String MUG = """
            sku,name,price,currency,brand,tags,category
            ~-mug,Café mug,12.50,EUR,Kiln,"a, b",~ > Mugs
            """;

    private final Shop shop = new Shop();

    @Test
    void readersSeeAnImportOnceItIsAnswered() {
        shop.imports("", MUG, 1, 0, 0, 0);
        String path = "/products/" + shop.id("~-mug");
        Api.anonymous().get(path).then().body("name", equalTo("Café mug"));

        shop.imports("", MUG.replace("Café", "Tea"), 0, 1, 0, 0);

        Api.anonymous().get(path).then().body("name", equalTo("Tea mug"), "version", equalTo(2));
    }

    @Test
    void aMissingColumnKeepsItsValueAndABlankCellClearsIt() {
        shop.imports("", MUG, 1, 0, 0, 0);

        shop.imports("", "sku;price\n~-mug;9,90\n", 0, 1, 0, 0);
        shop.imports("currency=USD", "sku,brand\n~-mug,\n", 0, 1, 0, 0);

        assertThat(shop.stored("name", "price", "currency", "brand", "tags", "category"))
                .containsExactly("Café mug | 9.90 | EUR | - | {a,b} | ~-mugs");
    }

    @Test
    void aPriceListNamesAnUnknownSku() {
        assertThat(shop.faults(400, "", "sku,price\n~-none,5\n"))
                .containsExactly(
                        "2 sku: is an unknown SKU, and a new product needs a column for its name and one for its price");
    }

    @Test
    void warnsOfASkuThatASpreadsheetHasRounded() {
        String file = "sku,name,price,currency,onHand\n8.72089E+12,Mug,5,EUR,1\n";

        assertThat(Shop.warnings(shop.imports("dryRun=true", file, 1, 0, 0, 0))).containsExactly("ROUNDED_SKU [2]");
    }

    @Test
    void theApiDropsTheOuterSpacesOfASkuAsAFileDoes() {
        Products.create("sku", shop.own("\u00a0~-mug "));

        shop.imports("", "sku,name\n~-mug ,Mug\n", 0, 1, 0, 0);

        assertThat(shop.stored("sku")).containsExactly("~-mug");
    }

    @Test
    void aSkuThatIsStoredWithSpacesIsFoundAndKept() {
        Sql.shared().execute(shop.own("""
                insert into product (sku, name, price, currency)
                values ('~-a ', 'A', 1, 'EUR'), ('~-b ', 'B', 1, 'EUR'), ('~-b', 'B', 1, 'EUR')"""));

        shop.imports("", "sku,price\n~-a,2\n~-b,3\n", 0, 2, 0, 0);
        Api.admin()
                .body("{\"price\": 4}")
                .patch("/products/" + shop.id("~-b "))
                .then()
                .statusCode(200);

        assertThat(shop.stored("sku", "price::int")).containsExactly("~-a  | 2", "~-b  | 4", "~-b | 3");
    }

    @Test
    void aNewPriceMustSuitTheStoredCurrency() {
        shop.imports("currency=JPY", "sku,name,price\n~-fan,Fan,800\n", 1, 0, 0, 0);

        assertThat(shop.faults(400, "", "sku,price\n~-fan,7.5\n"))
                .containsExactly("2 price: must have at most 0 decimals");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dryRun=false", "dryRun=true"})
    void anInvalidRowChangesNothingAndEveryFaultIsListed(String query) {
        String file = MUG + """
                ~-a,,1,EUR,,,
                ~-b,B,cheap,EUR,,,
                ~-c,C,-1,EUR,,,
                ~-mug,Again,1,EUR,,,
                ~-d,D,1,EUR,,"[""\\u0000""]",
                """;

        assertThat(shop.faults(400, query, file))
                .containsExactly(
                        "3 name: must not be blank",
                        "4 price: 'cheap' is not a plain number such as 12.50",
                        "5 price: must not be negative",
                        "6 sku: repeats the SKU of row 2",
                        "7 tags: '[\"\\u0000\"]' is not a JSON array of texts, such as [\"new\", \"sale\"]");
        assertThat(shop.stored("sku")).isEmpty();
        assertThat(shop.categories()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dryRun=false", "dryRun=true"})
    void newCategoriesMustFitTheDictionariesCache(String query) {
        String policy = "/admin/caches/dictionaries/policy";
        try {
            Api.admin().body("{\"l1Size\": 1024}").patch(policy).then().statusCode(200);

            shop.send(query, MUG).statusCode(409).body("detail", containsString("l1Size"), "errors[0].row", equalTo(2));
            assertThat(shop.categories()).isEmpty();
            shop.imports(query, MUG.replace("~ > Mugs", ""), 1, 0, 0, 0);
        } finally {
            Api.admin().body("{\"l1Size\": null}").patch(policy).then().statusCode(200);
        }
    }

    @Test
    void aDryRunReportsWithoutWriting() {
        shop.imports("dryRun=true", MUG, 1, 0, 0, 0);

        assertThat(shop.stored("sku")).isEmpty();
        assertThat(shop.categories()).isEmpty();
    }

    @Test
    void aLargeImportTellsThePlannerOfItsOwnRows() {
        String rows =
                IntStream.range(0, 1000).mapToObj("~-%d,Pin,1,EUR\n"::formatted).collect(joining());
        Sql sql = Sql.shared();
        sql.execute("alter table product set (autovacuum_enabled = false)");
        long before = sql.queryLong("select count(*) from product");

        shop.imports("", "sku,name,price,currency\n" + rows, 1000, 0, 0, 0);

        long believed = sql.queryLong("select reltuples::bigint from pg_class where oid = 'product'::regclass");
        sql.execute("delete from product where starts_with(sku, ?)", shop.own("~"));
        sql.execute("alter table product reset (autovacuum_enabled)");
        assertThat(believed).isEqualTo(before + 1000);
    }

    @Test
    void reportsAreBounded() {
        shop.send("", "sku,price\n" + "~,free\n".repeat(200_000))
                .statusCode(400)
                .body("errors", hasSize(100), "truncated", equalTo(true));
        assertThat(shop.imports("", "SKU,Regular price\n" + "~,\n".repeat(1500), 0, 0, 0, 1500)
                        .getList("skips"))
                .hasSize(1000);
    }

    @Test
    void theCharsetIsTheRequestsAndWrongBytesAreRefused() {
        byte[] latin = shop.own(MUG).getBytes(ISO_8859_1);

        Shop.post(Api.admin().contentType("text/csv; charset=utf-8"), "", latin)
                .statusCode(400)
                .body("detail", containsString("charset"));
        Shop.post(Api.admin().contentType("application/json"), "", latin).statusCode(415);
        Shop.post(Api.admin().contentType("text/csv; charset=windows-1252"), "", latin)
                .statusCode(200);
        assertThat(shop.stored("name")).containsExactly("Café mug");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"dryRun=yes", "dryRun=", "dry_run=true", "stock=add", "currency=euro", "decimal=dot", "onError=x"
            })
    void anUnclearParameterWritesNothing(String query) {
        shop.send(query, MUG).statusCode(400).body("errors[0].field", equalTo(query.replaceAll("=.*", "")));

        assertThat(shop.stored("sku")).isEmpty();
    }

    @Test
    void onlyWritersImport() {
        shop.send(Api.anonymous(), "", MUG).statusCode(401);
        shop.send(Api.as("clerk", Roles.STOCK_WRITER), "", MUG).statusCode(403);
        shop.send(Api.as("editor", Roles.CATALOG_WRITER), "", MUG).statusCode(200);
    }

    @Test
    void noDamagedFileGivesAServerError() {
        Random random = new Random(7);
        for (int i = 0; i < 40; i++) {
            int at = MUG.indexOf("-mug") + 1 + random.nextInt(MUG.length() - MUG.indexOf("-mug") - 1);
            String file =
                    new StringBuilder(MUG).insert(at, AwkwardText.next(random)).toString();

            assertThat(shop.send("", file).extract().statusCode()).as(file).isIn(200, 400);
        }
    }
}
