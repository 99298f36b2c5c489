package shop.catalog.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Stands apart from {@link NativeImageIT}, which runs while the {@link JsonTypeRecorder} is still at work. */
@EnabledIfSystemProperty(named = "native.sources", matches = ".+", disabledReason = "-Dquick builds no native sources")
class JsonTypesIT {

    @Test
    void everyTypeThatJacksonMetInTheTestsIsRegistered() throws IOException {
        List<String> met = Files.readAllLines(JsonTypeRecorder.FILE).stream()
                .distinct()
                .filter(name -> Files.exists(Path.of("target", "classes", name.replace('.', '/') + ".class")))
                .toList();
        List<String> registered = NativeSources.registered();

        assertThat(met).contains("cacheguard.http.problem.Problem");
        assertThat(met)
                .filteredOn(name -> !registered.contains(name))
                .as("lacking @RegisterForReflection")
                .isEmpty();
    }
}
