package shop.catalog.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.ChildProcess;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AlertsTest {

    private final List<JsonNode> alerts = Definitions.yaml(Definitions.RULES).findParents("alert");

    @Test
    void theRulesPassTheirOwnTests() {
        assertThat(ChildProcess.run(List.of("promtool", "test", "rules", Definitions.RULE_TESTS.toString()), Map.of()))
                .contains("SUCCESS");
    }

    /** Each case there compares all that fires, so it also shows that the rest stays quiet. */
    @Test
    void thoseTestsSeeEveryAlertFire() {
        String fired =
                String.join("\n", Definitions.yaml(Definitions.RULE_TESTS).findValuesAsText("labels"));

        assertThat(alerts)
                .isNotEmpty()
                .allSatisfy(alert -> assertThat(fired)
                        .contains("alertname=\"" + alert.get("alert").asText() + '"'));
    }

    @Test
    void eachAlertLinksToItsSectionOfTheRunbook() throws IOException {
        String runbook = Files.readString(Path.of("docs/runbook.md"));

        assertThat(alerts).isNotEmpty().allSatisfy(alert -> {
            String name = alert.get("alert").asText();
            assertThat(alert.at("/annotations/runbook_url").asText())
                    .endsWith("docs/runbook.md#" + name.toLowerCase(Locale.ROOT));
            assertThat(runbook).containsPattern("\n### " + name + "\n\n- Symptom: (.+\n)+- Check: (.+\n)+- Action: ");
        });
    }
}
