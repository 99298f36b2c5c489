package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.Roles;

@QuarkusTest
class ImportStockApiTest {

    private static final String FILE = "sku,name,price,currency,onHand\n~-mug,Mug,5,EUR,10\n~-cap,Cap,5,EUR,\n";

    private final Shop shop = new Shop();

    @BeforeEach
    void stockTheShop() {
        shop.imports("", FILE, 2, 0, 0, 0);
    }

    @Test
    void yesterdaysFileDoesNotBringBackSoldStock() {
        Sql.shared().execute("update stock set on_hand = 4 where product_id = ?", shop.id("~-mug"));

        assertThat(Shop.warnings(shop.imports("", FILE, 0, 0, 2, 0))).containsExactly("STOCK_KEPT [2]");

        assertThat(shop.stored("on_hand")).containsExactly("4", "-");
    }

    @Test
    void overwrittenStockIsVisibleAtOnceAndShowsInTheLedger() {
        String path = "/stock/" + shop.id("~-mug");
        Api.anonymous().get(path).then().body("onHand", equalTo(10));

        shop.imports("stock=overwrite", "sku,onHand\n~-mug,6\n~-cap,2\n", 0, 2, 0, 0);

        Api.anonymous().get(path).then().body("onHand", equalTo(6));
        assertThat(shop.stored("on_hand", "version")).containsExactly("6 | 1", "2 | 1");
        Api.admin()
                .get(path + "/movements")
                .then()
                .body("items.reason", contains("import", "import"))
                .body("items.actor", contains("admin-token", "admin-token"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dryRun=false", "dryRun=true"})
    void stockNeverFallsBelowWhatIsReserved(String query) {
        Api.admin()
                .body("{\"lines\": [{\"productId\": " + shop.id("~-mug") + ", \"quantity\": 3}]}")
                .post("/reservations")
                .then()
                .statusCode(201);

        assertThat(shop.faults(409, query + "&stock=overwrite", "sku,name,onHand\n~-cap,Hat,1\n~-mug,Mug,2\n"))
                .containsExactly("3 onHand: is less than the 3 reserved");
        assertThat(shop.stored("name", "on_hand")).containsExactly("Mug | 10", "Cap | -");
    }

    @Test
    void overwritingNeedsAQuantityColumn() {
        shop.send("stock=overwrite", "Handle,Variant SKU,Variant Inventory Tracker,Variant Price\n~,~-mug,shopify,6\n")
                .statusCode(400)
                .body("errors[0].field", equalTo("stock"));
    }

    @Test
    void backOrdersAreReportedOnlyOnceTheyAreTaken() {
        String policy = "Handle,Variant SKU,Variant Inventory Policy\n~,~-mug,continue\n";
        String withQuantity =
                policy.replace("Policy", "Policy,Variant Inventory Qty").replace("continue", "continue,");

        assertThat(Shop.warnings(shop.imports("", policy, 0, 1, 0, 0))).containsExactly("STOCK_KEPT [2]");
        assertThat(Shop.warnings(shop.imports("stock=overwrite", withQuantity, 0, 1, 0, 0)))
                .containsExactly("BACK_ORDERS [2]");
        assertThat(shop.stored("on_hand", "tracked")).startsWith("10 | false");
    }

    @Test
    void overwritingNeedsBothRoles() {
        shop.send(Api.as("editor", Roles.CATALOG_WRITER), "stock=overwrite", FILE)
                .statusCode(403);
        shop.send(Api.as("owner", Roles.CATALOG_WRITER, Roles.STOCK_WRITER), "stock=overwrite", "sku,onHand\n~-cap,1")
                .statusCode(200);
    }
}
