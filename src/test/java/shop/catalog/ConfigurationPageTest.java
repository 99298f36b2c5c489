package shop.catalog;

import static io.smallrye.config.ConfigMappings.ConfigClass.configClass;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Unchecked;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.ConfigMappings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds {@code docs/configuration.md} to the settings that the service really has. */
class ConfigurationPageTest {

    private static final String PREFIX = "catalog.";
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([^`]+)` \\| (?:`([^`]+)`)?");
    private static final String NO_DEFAULT = "";

    private final String page = read("docs/configuration.md");
    private final String properties = read("src/main/resources/application.properties");

    @Test
    void listsEverySettingWithItsDefaultAndNoOther() {
        assertThat(rows(PREFIX)).containsExactlyInAnyOrderEntriesOf(declared());
    }

    @Test
    void quotesWhatApplicationPropertiesChanges() {
        assertThat(assignments(page)).isNotEmpty().containsExactlyInAnyOrderElementsOf(assignments(properties));
    }

    @Test
    void givesQuarkusSettingsTheValuesOfApplicationProperties() {
        Map<String, String> documented = rows("quarkus.");
        documented.values().removeIf(NO_DEFAULT::equals);

        assertThat(documented)
                .isNotEmpty()
                .allSatisfy((name, value) -> assertThat(properties.lines()).contains(name + "=" + value));
    }

    private Map<String, String> rows(String prefix) {
        return ROW.matcher(page)
                .results()
                .filter(row -> row.group(1).startsWith(prefix))
                .collect(toMap(
                        row -> row.group(1).replaceAll("<\\w+>", "*"),
                        row -> row.group(2) == null ? NO_DEFAULT : row.group(2)));
    }

    private static Map<String, String> declared() {
        JavaClasses service = new ClassFileImporter().importPath("target/classes");
        Map<String, String> defaults = new TreeMap<>();
        service.stream()
                .filter(type -> type.isAnnotatedWith(ConfigMapping.class))
                .forEach(type -> ConfigMappings.getProperties(configClass(type.reflect()))
                        .forEach((name, property) -> defaults.put(
                                name.replace("[*]", ""),
                                property.hasDefaultValue() ? property.getDefaultValue() : NO_DEFAULT)));
        return defaults;
    }

    private static List<String> assignments(String text) {
        return text.lines().filter(line -> line.startsWith(PREFIX)).toList();
    }

    private static String read(String file) {
        return Unchecked.get(() -> Files.readString(Path.of(file)));
    }
}
