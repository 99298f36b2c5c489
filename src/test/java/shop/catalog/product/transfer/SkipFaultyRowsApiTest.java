package shop.catalog.product.transfer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class SkipFaultyRowsApiTest {

    private static final String SKIP = "onError=skip&currency=EUR";

    private final Shop shop = new Shop();

    @Test
    void aFaultCostsOnlyItsRow() {
        JsonPath report = shop.imports(SKIP, """
                sku,name,price,category
                ~-a,A,1,~ > Good
                ~-b,B,cheap,~ > Unread
                ~-c,,-1,~ > Invalid
                ~-a,Again,2,
                ~-d,Slipped
                """, 1, 0, 0, 0);

        assertThat(report.getInt("failed")).isEqualTo(4);
        assertThat(report.getList("errors.row")).containsExactly(3, 4, 4, 5, 6);
        assertThat(Shop.warnings(report)).containsExactly("SOLD_OUT [2]");
        assertThat(shop.stored("name")).containsExactly("A");
        assertThat(shop.categories()).containsExactly("/~=~", "~/~-good=Good");
    }

    @Test
    void variantsFailWithWhatTheyInheritButNotWithASiblingsPrice() {
        JsonPath report = shop.imports(SKIP, """
                Handle,Title,Published,Option1 Name,Option1 Value,Variant Price
                ~-a,A,not yet,Size,S,1
                ~-a,,,,L,2
                ~-b,B,true,Size,S,cheap
                ~-b,,,,L,2
                """, 1, 0, 0, 0);

        assertThat(Shop.errors(report)).hasSize(3).contains("3 null: inherits from row 2, which has a fault");
        assertThat(shop.stored("sku", "name")).containsExactly("~-b--l | B");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price\n~,Pot,Size,S,~-P,10\n~,,,L,~-P,20\n",
                "ID,SKU,Name,Regular price\n1,~,Mug,10\n2,~,Tasse,20\n"
            })
    void aFailedRowsProductIsNotTakenByANewRowWithItsSku(String file) {
        shop.imports(SKIP, file.lines().limit(2).collect(joining("\n")), 1, 0, 0, 0);

        shop.imports(SKIP, file.replace(",10\n", ",ten\n"), 1, 0, 0, 0);

        assertThat(shop.stored("price")).containsExactly("10", "20");
    }

    @Test
    void aFailedVariationsShareOfTheStockWaitsForIt() {
        String file = """
                Type,SKU,Name,In stock?,Stock,Regular price,Parent
                variable,~,Cap,1,5,,
                variation,~-red,,1,,10,~
                variation,~-blue,,1,,ten,~
                """;
        shop.imports(SKIP, file, 1, 0, 0, 1);

        shop.imports(SKIP, file.replace("ten", "10"), 1, 0, 1, 1);

        assertThat(shop.stored("on_hand")).containsExactly("3", "2");
    }

    @Test
    void stockBelowWhatIsReservedCostsOnlyItsRow() {
        shop.imports(SKIP, "sku,name,price,onHand\n~-a,A,1,5\n~-b,B,1,5\n", 2, 0, 0, 0);
        Api.admin()
                .body("{\"lines\": [{\"productId\": " + shop.id("~-a") + ", \"quantity\": 3}]}")
                .post("/reservations")
                .then()
                .statusCode(201);

        JsonPath report = shop.imports(SKIP + "&stock=overwrite", "sku,name,onHand\n~-a,X,2\n~-b,Y,2\n", 0, 1, 0, 0);

        assertThat(Shop.errors(report)).containsExactly("2 onHand: is less than the 3 reserved");
        assertThat(shop.stored("name", "on_hand")).containsExactly("A | 5", "Y | 2");
    }

    @Test
    void everyFailedRowIsCountedAndTheFirstAreListed() {
        String rows =
                IntStream.range(0, 1100).mapToObj("~-%d,Pin,-1\n"::formatted).collect(joining());

        JsonPath report = shop.imports(SKIP, "sku,name,price\n" + rows + "~,Last,1\n", 1, 0, 0, 0);

        assertThat(report.getInt("failed")).isEqualTo(1100);
        assertThat(report.getList("errors")).hasSize(1000);
    }

    @Test
    void aFileThatIsCutOffIsStillRefused() {
        shop.send(SKIP, "sku,name,price\n~-a,A,1\n~-b,B").statusCode(400).body("detail", containsString("cut off"));

        assertThat(shop.stored("sku")).isEmpty();
    }
}
