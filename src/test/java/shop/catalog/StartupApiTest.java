package shop.catalog;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StartupApiTest {

    @Test
    void migratesAnEmptyDatabaseAndBecomesReady() {
        eventually("readiness")
                .untilAsserted(() -> Api.endpoint()
                        .management()
                        .get("/q/health/ready")
                        .then()
                        .statusCode(200));
        assertThat(Sql.shared().queryLong("select count(*) from flyway_schema_history where not success"))
                .isZero();
    }

    @Test
    void servesMetricsOnTheManagementPortOnly() {
        assertThat(Api.endpoint().metric("jvm_memory_used_bytes", "area=heap")).isPositive();
        Api.anonymous().basePath("").get("/q/metrics").then().statusCode(404);
        Api.as("ada", "operator").get("/q/metrics").then().statusCode(404);
    }
}
