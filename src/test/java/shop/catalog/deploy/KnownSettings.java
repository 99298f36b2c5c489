package shop.catalog.deploy;

import static io.smallrye.config.ConfigMappings.ConfigClass.configClass;

import cacheguard.support.Unchecked;
import com.google.common.io.Resources;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.quarkus.runtime.annotations.ConfigPhase;
import io.quarkus.runtime.annotations.ConfigRoot;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.ConfigMappings;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The environment variables that the service reads at run time. It ignores a misspelt one of Quarkus's without a word. */
final class KnownSettings {

    private static final List<String> UNMAPPED =
            List.of("mp.jwt.verify.publickey.location", "mp.jwt.verify.issuer", "mp.jwt.verify.audiences");

    private static final List<Pattern> VARIABLES = Stream.concat(
                    UNMAPPED.stream(),
                    Stream.concat(ownMappings(), quarkusMappings())
                            .flatMap(type -> ConfigMappings.getProperties(configClass(type)).keySet().stream()))
            .map(KnownSettings::variable)
            .toList();

    private KnownSettings() {}

    static boolean includes(String variable) {
        return VARIABLES.stream().anyMatch(known -> known.matcher(variable).matches());
    }

    /** A star stands for a name of the user's choice, and {@code [*]} for an index that may be left out. */
    private static Pattern variable(String property) {
        return Pattern.compile(property.replace("[*]", "")
                .toUpperCase(Locale.ROOT)
                .replaceAll("[^\\w*]", "_")
                .replace("*", "[A-Z0-9]+"));
    }

    private static Stream<Class<?>> ownMappings() {
        return new ClassFileImporter()
                .importPath("target/classes").stream()
                        .filter(type -> type.isAnnotatedWith(ConfigMapping.class))
                        .map(JavaClass::reflect);
    }

    private static Stream<Class<?>> quarkusMappings() {
        List<URL> lists = Collections.list(Unchecked.get(
                () -> KnownSettings.class.getClassLoader().getResources("META-INF/quarkus-config-roots.list")));
        return lists.stream()
                .flatMap(list -> Unchecked.get(() -> Resources.readLines(list, StandardCharsets.UTF_8)).stream())
                .<Class<?>>map(name -> Unchecked.get(() -> Class.forName(name)))
                .filter(type -> type.getAnnotation(ConfigRoot.class).phase() == ConfigPhase.RUN_TIME);
    }
}
