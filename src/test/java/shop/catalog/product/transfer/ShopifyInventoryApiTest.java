package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ShopifyInventoryApiTest {

    private static final String BY_ROW = """
            Handle,Title,Option1 Name,Option1 Value,SKU,HS Code,COO,Location,Available (not editable),On hand (current)
            ~-pot,Old title,Size,Large,~-P,,,~ Shop,4,9
            ~-pot,Old title,Size,Small,~-P,,,~ Shop,not stocked,not stocked
            ~-pot,Old title,Size,Large,~-P,,,~ Depot,-1,0
            ~-pot,Old title,Size,Small,~-P,,,~ Depot,6,6
            ~-mat,Mat,Title,Default Title,,,,~ Shop,2,2
            """;

    private final Shop shop = new Shop();

    @BeforeEach
    void importTheProducts() {
        shop.imports("currency=EUR", """
                Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Policy,Variant Price
                ~-pot,Pot,Size,Small,~-P,deny,12
                ~-pot,,,Large,~-P,deny,19
                ~-mat,Mat,Title,Default Title,,continue,8
                """, 3, 0, 0, 0);
    }

    @Test
    void aRowForEachLocationSetsItsStockAndNothingElse() {
        JsonPath report = shop.imports("stock=overwrite", BY_ROW, 0, 3, 0, 2);

        assertThat(report.getString("format")).isEqualTo("shopify-inventory");
        assertThat(Shop.warnings(report)).contains("NEW_LOCATION [2, 3, 6]");
        assertThat(shop.stored("name", "version", "tracked"))
                .containsExactly("Pot | 1 | true", "Pot | 1 | true", "Mat | 1 | false");
        assertThat(shop.levels()).containsExactly("~-P ~-depot=6", "~-pot--large ~-shop=4", "~-mat ~-shop=2");
        shop.imports("stock=overwrite", BY_ROW, 0, 0, 3, 2);
    }

    @Test
    void soDoesAColumnForEachLocation() {
        shop.imports("stock=overwrite", """
                Handle,Title,Option1 Name,Option1 Value,SKU,HS Code,COO,~ Shop,~ Depot
                ~-pot,Pot,Size,Small,~-P,611030,PT,1,2
                ~-pot,,,Large,~-P,,,not stocked,5
                ~-mat,Mat,Title,Default Title,,,,-4,1
                """, 0, 3, 0, 0);

        assertThat(shop.levels())
                .containsExactly("~-P ~-depot=2 ~-shop=1", "~-pot--large ~-depot=5", "~-mat ~-depot=1");
    }

    @Test
    void withoutOverwriteTheAnswerSaysThatNothingWasSet() {
        assertThat(Shop.warnings(shop.imports("", BY_ROW, 0, 0, 3, 2))).contains("STOCK_KEPT [2, 3, 6]");
    }

    @Test
    void anUnknownVariantAndAPartOfItsLocationsAreNotImported() {
        String file = BY_ROW.replace("Depot,6", "Depot,six") + "~-new,New,Title,Default Title,~-N,,,~ Shop,1,1\n";

        JsonPath report = shop.imports("stock=overwrite&onError=skip", file, 0, 2, 0, 1);

        assertThat(report.getList("errors.row")).containsExactly(3, 5, 7);
        assertThat(report.getString("errors[2].cause")).contains("unknown SKU");
        assertThat(shop.levels()).containsExactly("~-pot--large ~-shop=4", "~-mat ~-shop=2");
    }
}
