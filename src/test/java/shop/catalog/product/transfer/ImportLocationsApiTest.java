package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ImportLocationsApiTest {

    private static final String OVERWRITE = "stock=overwrite";
    private static final String[] AT_FIRST = {"~-a default=5 ~-depot=2 ~-shop=3", "~-b ~-shop=4"};

    private final Shop shop = new Shop();

    @BeforeEach
    void stockInSeveralPlaces() {
        JsonPath report = shop.imports("currency=EUR", """
                sku,name,price,locations
                ~-a,A,1,"{""default"": 5, ""~-shop"": 3, ""~-depot"": 2}"
                ~-b,B,1,"{""~-shop"": 4}"
                """, 2, 0, 0, 0);
        assertThat(Shop.warnings(report)).containsExactly("NEW_LOCATION [2, 3]");
    }

    @Test
    void locationsThatAreLeftOutBecomeZeroAndABlankQuantityStays() {
        String file = """
                sku,location,onHand
                ~-a,~-SHOP,7
                ~-b,~-shop,
                ~-a,~-depot,
                """;
        assertThat(Shop.warnings(shop.imports("", file, 0, 0, 2, 1))).containsExactly("STOCK_KEPT [2]");
        assertThat(Shop.warnings(shop.imports(OVERWRITE + "&dryRun=true", file, 0, 1, 1, 1)))
                .containsExactly("LOCATION_EMPTIED [2]");
        assertThat(shop.levels()).containsExactly(AT_FIRST);

        shop.imports(OVERWRITE, file, 0, 1, 1, 1);

        assertThat(shop.levels()).containsExactly("~-a ~-depot=2 ~-shop=7", "~-b ~-shop=4");
        assertThat(Sql.shared()
                        .queryStrings(
                                "select concat_ws(' ', reason, location, delta) from stock_movement"
                                        + " where product_id = ? order by id desc limit 2",
                                shop.id("~-a")))
                .containsExactlyInAnyOrder("import default -5", shop.own("import ~-shop 4"));
    }

    @Test
    void aLabelCountsOnlyWhileOneLocationHasIt() {
        String relabel = shop.own("update dictionary_entry set label = '~ Outlet' where code = ?");
        String file = "sku,location,onHand\n~-b,~ outlet,6";

        Sql.shared().execute(relabel, shop.own("~-shop"));
        shop.imports(OVERWRITE, file, 0, 1, 0, 0);
        Sql.shared().execute(relabel, shop.own("~-depot"));

        assertThat(shop.faults(400, OVERWRITE, file))
                .containsExactly(shop.own("2 location: may mean the location ~-depot or ~-shop; give its code"));
        assertThat(shop.levels()).endsWith("~-b ~-shop=6");
    }

    @Test
    void aPlainCountCannotSayWhichLocationHasChanged() {
        assertThat(shop.faults(409, OVERWRITE, "sku,onHand\n~-a,5\n~-b,9"))
                .satisfiesExactly(
                        several -> assertThat(several).contains("2 onHand", "default", shop.own("~-depot, ~-shop")),
                        elsewhere -> assertThat(elsewhere).contains("3 onHand", shop.own("stock at ~-shop;")));

        shop.imports(OVERWRITE, "sku,onHand,tracked\n~-a,10,false\n~-b,4,", 0, 1, 1, 0);

        assertThat(shop.levels()).containsExactly(AT_FIRST);
    }

    @Test
    void eachLocationMustCoverItsOwnHolds() {
        Api.admin()
                .body(Map.of("lines", List.of(Map.of("productId", shop.id("~-b"), "quantity", 3))))
                .post("/reservations")
                .then()
                .statusCode(201);

        assertThat(shop.faults(409, OVERWRITE, "sku,location,onHand\n~-b,default,50"))
                .containsExactly(shop.own("2 onHand: is less than the 3 reserved at ~-shop"));

        shop.imports(OVERWRITE, "sku,location,onHand,tracked\n~-b,~-depot,1,false", 0, 1, 0, 0);
        shop.imports(OVERWRITE, "sku,location,onHand,tracked\n~-b,~-shop,3,true", 0, 1, 0, 0);
        assertThat(shop.levels()).endsWith("~-b ~-shop=3");
    }

    @Test
    void anyOfAProductsRowsCanSetItsTracking() {
        shop.imports(OVERWRITE, """
                sku,location,onHand,tracked
                ~-a,default,1,
                ~-a,~-shop,1,false
                ~-b,default,1,false
                ~-b,~-shop,1,true
                """, 0, 2, 0, 2);

        assertThat(shop.stored("tracked")).containsExactly("false", "true");
    }

    @Test
    void aFaultyRowLeavesAllOfItsProductsLocationsAlone() {
        JsonPath report = shop.imports(OVERWRITE + "&onError=skip", """
                sku,location,onHand
                ~-a,~-shop,1
                ~-a,~-dpot,1
                ~-b,~-shop,1
                ~-b,~-shop,2
                """, 0, 0, 0, 0);

        assertThat(Shop.errors(report).get(1)).contains("3 location", "is no code or label");
        assertThat(report.getInt("failed")).isEqualTo(4);
        assertThat(shop.levels()).containsExactly(AT_FIRST);
    }

    @Test
    void anEditedTotalMustAgreeWithTheRowsLocations() {
        assertThat(shop.faults(400, OVERWRITE, """
                        sku,onHand,locations
                        ~-a,11,"{""default"": 5, ""~-shop"": 5}"
                        ~-b,,"{""~-shop"": -1}"
                        """))
                .satisfiesExactly(
                        total -> assertThat(total).contains("2 onHand", "which is 10"),
                        count -> assertThat(count).contains("3 locations", "is not a JSON object"));
    }
}
