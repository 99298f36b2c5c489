package shop.catalog.http;

import static cacheguard.support.Eventually.eventually;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.nullValue;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

/** The test profile allows one origin. {@code HttpSettingsIT} shows that none is allowed by default. */
@QuarkusTest
class CorsTest {

    private static final String SHOP = "https://shop.example";

    @Test
    void theFrontFiltersAnswersCarryTheHeadersToo() {
        eventually("an answer from memory")
                .untilAsserted(() -> Api.anonymous()
                        .header("Origin", SHOP)
                        .get("/dictionaries/cors-absent")
                        .then()
                        .header("Cache-Status", containsString("hit"))
                        .header("Access-Control-Allow-Origin", SHOP)
                        .header("Access-Control-Expose-Headers", containsString("ETag"))
                        .header("Vary", "origin"));
    }

    @Test
    void aPreflightIsStillAnsweredAsOne() {
        Api.anonymous()
                .header("Origin", SHOP)
                .header("Access-Control-Request-Method", "PUT")
                .options("/products/7")
                .then()
                .header("Access-Control-Allow-Methods", containsString("PUT"));
    }

    @Test
    void anotherOriginIsRefused() {
        Api.anonymous()
                .header("Origin", "https://other.example")
                .get("/dictionaries")
                .then()
                .statusCode(403)
                .header("Access-Control-Allow-Origin", nullValue());
    }
}
