package shop.catalog.http;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.ChildProcess;
import cacheguard.support.Credentials;
import io.quarkus.test.junit.QuarkusIntegrationTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Generates types from the served OpenAPI document, then compiles and runs the client in {@code src/test/typescript}. */
@QuarkusIntegrationTest
@Tag("packaged")
class GeneratedClientIT {

    private static final String SCRIPT = """
            rm -rf target/client
            cp -R src/test/typescript target/client
            cd target/client
            npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
            node_modules/.bin/openapi-typescript "$ORIGIN/q/openapi" --output api.d.ts
            node_modules/.bin/tsc
            node shop.js
            """;

    @Test
    void browsesReservesAndConfirms() {
        String origin = Api.endpoint().uri("").toString().replace("/api/v1", "");

        String output = ChildProcess.run(
                List.of("bash", "-euc", SCRIPT), Map.of("ORIGIN", origin, "TOKEN", Credentials.ADMIN_TOKEN));

        assertThat(output).endsWith("Sold 2 at 19.90 EUR, which leaves 3.");
    }
}
