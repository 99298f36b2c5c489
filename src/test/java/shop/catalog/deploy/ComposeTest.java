package shop.catalog.deploy;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.support.ChildProcess;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComposeTest {

    private final Map<String, String> variables = ChildProcess.run(List.of("scripts/secrets"), Map.of())
            .lines()
            .map(line -> line.split("="))
            .collect(toMap(pair -> pair[0], pair -> pair[1]));

    @ParameterizedTest
    @ValueSource(strings = {"", "on"})
    void everyMountedFileExists(String edgeCache) throws IOException {
        variables.put("EDGE_CACHE", edgeCache);

        assertThat(services().findParents("source"))
                .filteredOn(mount -> mount.path("type").asText().equals("bind"))
                .map(mount -> Path.of(mount.get("source").asText()))
                .contains(Path.of("nginx", edgeCache.isEmpty() ? "edge-cache-off.conf" : "edge-cache-on.conf")
                        .toAbsolutePath())
                .allSatisfy(file -> assertThat(file).exists());
    }

    @Test
    void theInstancesGetOnlyKnownSettingsAndTrustOnlyNginx() throws IOException {
        JsonNode services = services();
        JsonNode environment = services.at("/catalog-1/environment");

        assertThat(environment.fieldNames()).toIterable().allMatch(KnownSettings::includes);
        assertThat(environment.get("CATALOG_HTTP_TRUSTED_PROXIES"))
                .isEqualTo(services.at("/nginx/networks/default/ipv4_address"));
    }

    @Test
    void noSecretHasADefault() {
        variables.forEach((name, secret) -> {
            variables.put(name, "");
            assertThatThrownBy(this::services).hasMessageContaining(name);
            variables.put(name, secret);
        });
    }

    private JsonNode services() throws IOException {
        return new ObjectMapper()
                .readTree(ChildProcess.run(List.of("docker-compose", "config", "--format=json"), variables))
                .get("services");
    }
}
