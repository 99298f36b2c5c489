package shop.catalog.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestsTest {

    @ParameterizedTest
    @ValueSource(strings = {"base", "overlays/demo", "overlays/production"})
    void isValidHoldsNoSecretAndSetsOnlyKnownSettings(String folder) {
        Manifests manifests = Manifests.build(folder);

        assertThat(manifests.all(Secret.class)).isEmpty();
        assertThat(manifests.environment())
                .containsEntry("CATALOG_ADMIN_TOKEN", "")
                .allSatisfy((variable, value) -> assertThat(variable).matches(KnownSettings::includes));
    }

    @Test
    void theServiceMayReachItsServersOnAnyPort() {
        NetworkPolicy policy = Manifests.build("overlays/production")
                .all(NetworkPolicy.class)
                .findFirst()
                .orElseThrow();

        assertThat(policy.getSpec().getEgress()).anySatisfy(rule -> {
            assertThat(rule.getPorts()).isEmpty();
            assertThat(rule.getTo()).extracting("ipBlock.cidr").contains("0.0.0.0/0", "::/0");
        });
    }

    @Test
    void monitoringHasTheRulesAndEveryDashboard() {
        List<String> files = Manifests.build("overlays/demo")
                .all(ConfigMap.class)
                .flatMap(map -> map.getData().keySet().stream())
                .toList();

        assertThat(files).contains("alerts.yaml").contains(new File("grafana/dashboards").list());
    }

    @ParameterizedTest
    @CsvSource({
        "readinessProbe, readynessProbe, readynessProbe",
        "'maxSkew: 1', 'maxSkew: \"1\"', maxSkew",
        "'catalog-client: \"true\"', 'catalog-client: true', catalog-client",
        "policy/v1, policy/v9, PodDisruptionBudget"
    })
    void aSlipInAManifestIsFound(String right, String wrong, String named) {
        String spoilt = Manifests.render("base").replace(right, wrong);

        assertThatThrownBy(() -> Manifests.parse(spoilt)).hasMessageContaining(named);
    }

    @ParameterizedTest
    @ValueSource(strings = {"QUARKUS_REDIS_HOST", "CATALOG_HTTP_TRUSTED_PROXY", "QUARKUS_SHUTDOWN_DELAY_ENABLED"})
    void aMisspeltOrBuildTimeSettingIsFound(String variable) {
        assertThat(KnownSettings.includes(variable)).isFalse();
    }
}
