package shop.catalog.template;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.ChildProcess;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Follows {@code docs/adopting.md} in a copy of this project, which it leaves in {@code target/adopted}. */
class AdoptionIT {

    private static final String STEPS = """
            rm -rf target/adopted
            mkdir target/adopted
            tar -c --exclude={target,.git,.local,.env} -f - . | tar -x -C target/adopted -f -
            cd target/adopted
            scripts/adopt com.acme places
            mvn --batch-mode --no-transfer-progress -Dquick verify \\
              -Dtest=ArchitectureTest,ConfigurationPageTest -Dit.test=StoresIT
            """;

    @Test
    void theRenamedServiceWithoutTheShopPassesTheExamplesTests() {
        String output = ChildProcess.run(
                List.of("bash", "-euo", "pipefail", "-c", STEPS), Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1"));

        assertThat(output).containsPattern("Tests run: [1-9].*Skipped: 0.* com.acme.places.store.StoresIT");
    }
}
