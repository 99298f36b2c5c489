package cacheguard.settings;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.cache.policy.CachesConfig;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.support.Unchecked;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The names in the tables leave out the service's own, with which they start. */
@QuarkusTest
class SettingsCheckTest {

    private static final String PROPERTY = Service.NAME + ".";
    private static final String VARIABLE = variable(PROPERTY);

    @Inject
    SettingsCheck check;

    @Inject
    CacheAdmin caches;

    @ParameterizedTest
    @CsvSource({
        "sync.leese, sync.lease",
        "snyc.lease, sync.lease",
        "admin-tokn, admin-token",
        "http.trusted-proxy, http.trusted-proxies",
        "origin.laod.timeout, origin.load.timeout",
        "origin.load.timout, origin.load.timeout"
    })
    void aMisspeltNameIsGivenWithTheNearestRealOne(String wrong, String right) {
        assertNamed(asProperty(PROPERTY + wrong), PROPERTY + wrong, PROPERTY + right);
        assertNamed(asProperty("%prod." + PROPERTY + wrong), "%prod." + PROPERTY + wrong, PROPERTY + right);
        assertNamed(
                asVariable(variable(PROPERTY + wrong), "secret"),
                variable(PROPERTY + wrong),
                variable(PROPERTY + right));
    }

    @Test
    void soIsAMisspeltDomainOrFieldOfOne() {
        assertThat(caches.domains()).isNotEmpty().allSatisfy(domain -> {
            String right = "caches." + domain + ".l1-size";
            aMisspeltNameIsGivenWithTheNearestRealOne("caches." + domain.substring(1) + ".l1-size", right);
            aMisspeltNameIsGivenWithTheNearestRealOne("caches." + domain + ".l1-sise", right);
        });
    }

    @Test
    void everyDocumentedSettingPassesForEveryDomain() throws IOException {
        List<String> documented = Pattern.compile("(?m)(?<=^\\| `)" + Pattern.quote(PROPERTY) + "[^`]+")
                .matcher(Files.readString(Path.of("docs/configuration.md")))
                .results()
                .map(row -> row.group().replace("<lane>", "load"))
                .flatMap(name -> caches.domains().stream().map(domain -> name.replace("<domain>", domain)))
                .distinct()
                .toList();

        assertThat(documented).isNotEmpty().allSatisfy(name -> {
            assertThat(asProperty(name)).isEmpty();
            assertThat(asVariable(variable(name), "1")).isEmpty();
        });
        assertThat(asProperty(PROPERTY + "http.trusted-proxies[0]")).isEmpty();
        assertThat(asVariable(VARIABLE + "HTTP_TRUSTED_PROXIES_0_", "1")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SERVICE_HOST=10.0.0.1",
                "SERVICE_PORT=80",
                "DB_SERVICE_PORT_HTTP=80",
                "PORT=tcp://10.0.0.1:80",
                "REDIS_PORT=tcp://10.0.0.1:6379",
                "PORT_80_TCP=tcp://10.0.0.1:80",
                "PORT_80_TCP_ADDR=10.0.0.1",
                "DNS_PORT_53_UDP_PROTO=udp",
                "DB_1_NAME=/web/db",
                "DB_ENV_PGDATA=/data"
            })
    void whatKubernetesOrDockerAddsForAServicePasses(String assignment) {
        String[] parts = assignment.split("=");

        assertThat(asVariable(VARIABLE + parts[0], parts[1])).isEmpty();
    }

    @Test
    void aPortThatSomebodyMeantToSetDoesNotPass() {
        assertThat(asVariable(VARIABLE + "REDIS_PORT", "6380")).hasSize(1);
    }

    @Test
    void aVariableThatAnotherSettingRefersToPasses() {
        String own = VARIABLE + "DB_PASSWORD";

        assertThat(check.names()
                        .mistakesIn(List.of(
                                new EnvConfigSource(Map.of(own, "secret"), 300),
                                new PropertiesConfigSource(Map.of("db.password", "${" + own + "}"), "file", 250))))
                .isEmpty();
    }

    @Test
    void everyVariableOfOurOwnFilesPasses() {
        Pattern ours = Pattern.compile("\\b" + VARIABLE + "[A-Z0-9_]+");
        List<String> used = Stream.of("scripts", "k8s", "compose.yaml", "Dockerfile", ".github", "bench/lib")
                .map(Path::of)
                .filter(Files::exists)
                .flatMap(root -> Unchecked.get(() -> Files.walk(root)))
                .filter(Files::isRegularFile)
                .map(file -> Unchecked.get(() -> Files.readString(file, StandardCharsets.ISO_8859_1)))
                .flatMap(text -> ours.matcher(text).results().map(MatchResult::group))
                .toList();

        assertThat(used)
                .isNotEmpty()
                .allSatisfy(name -> assertThat(asVariable(name, "1")).isEmpty());
    }

    @Test
    void aVariableAloneSetsADomainWithHyphens() {
        CachesConfig config = new SmallRyeConfigBuilder()
                .addDiscoveredInterceptors()
                .addDiscoveredConverters()
                .withSources(new EnvConfigSource(Map.of(VARIABLE + "CACHES_TOP_HOTEL_LISTS_NULL_LIMIT", "7"), 300))
                .withMapping(CachesConfig.class)
                .build()
                .getConfigMapping(CachesConfig.class);

        assertThat(config.domains().get("top-hotel-lists").nullLimit()).isEqualTo(7);
    }

    private List<String> asProperty(String name) {
        return check.names().mistakesIn(List.of(new PropertiesConfigSource(Map.of(name, "secret"), "file", 250)));
    }

    private List<String> asVariable(String name, String value) {
        return check.names().mistakesIn(List.of(new EnvConfigSource(Map.of(name, value), 300)));
    }

    private static void assertNamed(List<String> mistakes, String wrong, String right) {
        assertThat(mistakes)
                .singleElement()
                .asString()
                .startsWith(wrong + " ")
                .endsWith(right)
                .doesNotContain("secret");
    }

    private static String variable(String property) {
        return property.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    }
}
