package cacheguard.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PatienceTest {

    /** Otherwise the fault scenarios would pass on a timeout that a deployment lacks. */
    @Test
    void lengthensOnlyQuarkusTimeoutsThatAreShipped() throws IOException {
        String shipped = Files.readString(Path.of("src/main/resources/application.properties"));

        assertThat(Patience.SETTINGS.keySet())
                .filteredOn(name -> name.startsWith("quarkus."))
                .isNotEmpty()
                .allSatisfy(name ->
                        assertThat(shipped).containsPattern("(?m)^" + name + "=(set statement_timeout = ')?[1-9]"));
    }
}
