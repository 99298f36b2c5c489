package shop.catalog.bulk;

import static cacheguard.support.Problems.assertInvalid;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static shop.catalog.bulk.Bulk.item;
import static shop.catalog.bulk.Bulk.mug;
import static shop.catalog.bulk.Bulk.statuses;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BulkLimitsTest {

    private final String sku = unique();

    @Test
    void theItemsAreLimitedInNumber() {
        assertThat(Bulk.stock().send()).isEmpty();
        assertThat(statuses(Bulk.stock().send(Collections.nCopies(10_000, "0"))))
                .containsOnly(400);
        assertInvalid(Bulk.products().post(Collections.nCopies(10_001, mug(sku))), "items", "at most 10000");
        assertThat(Sql.shared().queryStrings("select id from product where sku = ?", sku))
                .isEmpty();
    }

    @Test
    void theBodyAndEachItemAreLimitedInBytes() {
        String huge = item(sku, " ".repeat(1 << 20) + "'price': 1");
        byte[] tooMuch = ("{\"items\": []}" + " ".repeat(8 << 20)).getBytes(StandardCharsets.UTF_8);

        assertThat(statuses(Bulk.products().send(huge, mug(sku), huge))).containsExactly(413, 201, 413);
        assertProblem(Api.admin().body(tooMuch).post("/products/bulk"), 413).body("detail", containsString("8388608"));
        assertProblem(Api.admin().body(new ByteArrayInputStream(tooMuch)).post("/stock/bulk"), 413);
    }

    @Test
    void aLongProblemIsCutShort() {
        JsonNode outcomes = Bulk.products().send(mug(sku), item(sku, "'tags': [" + "'', ".repeat(30) + "'']"));

        assertThat(outcomes.at("/1/problem/detail").asText())
                .startsWith("tags[0] must not be blank")
                .hasSize(401);
    }
}
