package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import java.util.List;
import org.junit.jupiter.api.Test;
import shop.catalog.product.Products;

/** A shop's rows find their products again, however the shop has used its SKUs. */
@QuarkusTest
class RepeatedSkuApiTest {

    private static final String HEADER = "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price\n";
    private static final String SMALL = "~-pot,Pot,Size,Small,~-P,12\n";
    private static final String LARGE = "~-pot,,,Large,~-P,19\n";
    private static final String PAIL = "~-pail,Pail,Title,Default Title,~-P,8\n";

    private final Shop shop = new Shop();

    @Test
    void eachRowIsAProductInAnyOrderAndWithoutTheOthers() {
        JsonPath report = shop.imports("currency=EUR", HEADER + SMALL + LARGE + PAIL, 3, 0, 0, 0);

        shop.imports("", HEADER + PAIL + LARGE + SMALL, 0, 0, 3, 0);
        shop.imports("", HEADER + PAIL + LARGE, 0, 0, 2, 0);
        for (String row : List.of(SMALL, LARGE, PAIL)) {
            shop.imports("", HEADER + row, 0, 0, 1, 0);
        }

        assertThat(shop.stored("sku", "price")).containsExactly("~-P | 12", "~-pot--large | 19", "~-pail | 8");
        assertThat(Shop.warnings(report)).contains("DERIVED_SKU [3, 4]");
    }

    @Test
    void anotherArticleInALaterFileDoesNotReplaceTheFirst() {
        shop.imports("currency=EUR", HEADER + PAIL, 1, 0, 0, 0);
        shop.imports("currency=EUR", HEADER + SMALL, 1, 0, 0, 0);

        assertThat(shop.stored("sku", "name")).containsExactly("~-P | Pail", "~-pot--small | Pot");
    }

    @Test
    void aDerivedSkuGivesWayToARealOneInTheFileOrInTheCatalog() {
        Products.create("sku", shop.own("~-pail"), "name", "Stored");
        String file = HEADER + SMALL + LARGE + PAIL + "~-mat,Mat,Title,Default Title,~-pot--large,15\n";

        shop.imports("currency=EUR", file, 4, 0, 0, 0);
        shop.imports("", file, 0, 0, 4, 0);
        shop.imports("", HEADER + LARGE, 0, 0, 1, 0);

        assertThat(shop.stored("regexp_replace(sku, '--[0-9a-f]{8}$', '--x')", "name"))
                .containsExactly(
                        "~-pail | Stored",
                        "~-P | Pot",
                        "~-pot--large--x | Pot",
                        "~-pail--x | Pail",
                        "~-pot--large | Mat");
    }

    @Test
    void soDoesThatOfARowWithoutASku() {
        Products.create("sku", shop.own("~-pail"), "name", "Stored");
        String file = HEADER + PAIL.replace("~-P", "");

        shop.imports("currency=EUR", file, 1, 0, 0, 0);
        shop.imports("", file, 0, 0, 1, 0);

        assertThat(shop.stored("name")).containsExactly("Stored", "Pail");
    }

    @Test
    void aSkuThatWooCommerceGivesLaterMakesNoSecondProduct() {
        String row = "ID,SKU,Name,Regular price\n700100200,%s,%s,%d\n";
        shop.imports("currency=EUR", row.formatted("", "~ Mug", 5), 1, 0, 0, 0);
        long mug = shop.id("woo-700100200");

        JsonPath report = shop.imports("currency=EUR", row.formatted("~-M", "~ Mug", 6), 0, 1, 0, 0);
        shop.imports("currency=EUR", row.formatted("~-L", "Another shop's lamp", 9), 1, 0, 0, 0);

        assertThat(Shop.warnings(report)).containsExactly("SKU_KEPT [2]");
        assertThat(shop.stored("sku")).containsExactly("~-L");
        Api.admin().delete("/products/" + mug).then().statusCode(204);
    }

    @Test
    void aStoredSkuIsNeverRenamed() {
        shop.imports("currency=EUR", HEADER + SMALL, 1, 0, 0, 0);

        JsonPath report = shop.imports("", HEADER + SMALL.replace("~-P,12", "~-Q,13"), 0, 1, 0, 0);

        assertThat(shop.stored("sku", "price")).containsExactly("~-P | 13");
        assertThat(Shop.warnings(report)).containsExactly("SKU_KEPT [2]");
    }

    @Test
    void aSkuOfItsOwnFollowsAVariantToANewOptionOrHandle() {
        shop.imports("currency=EUR", HEADER + SMALL, 1, 0, 0, 0);

        shop.imports("", HEADER + SMALL.replace("Small", "S"), 0, 1, 0, 0);
        shop.imports("", HEADER + SMALL.replace("~-pot", "~-jar"), 0, 1, 0, 0);
    }

    @Test
    void theSameVariantTwiceIsRefused() {
        assertThat(shop.faults(400, "currency=EUR", HEADER + SMALL + LARGE + LARGE))
                .containsExactly("4 Variant SKU: repeats the SKU of row 3");
    }

    @Test
    void wooCommercesRepeatsAreKnownByTheirIds() {
        String header = "ID,SKU,Name,Regular price\n";
        shop.imports("currency=EUR", header + "1,~,Mug,5\n2,~,Tasse,6\n", 2, 0, 0, 0);

        shop.imports("", header + "2,~,Tasse,6\n", 0, 0, 1, 0);
        shop.imports("currency=EUR", header + "3,~,Taza,7\n2,~,Tasse,6\n1,~,Mug,5\n", 1, 0, 2, 0);

        assertThat(shop.stored("sku", "name")).containsExactly("~ | Mug", "~--woo-2 | Tasse", "~--woo-3 | Taza");
    }
}
