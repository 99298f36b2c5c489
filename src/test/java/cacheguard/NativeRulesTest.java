package cacheguard;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.quarkus.runtime.annotations.ConfigPhase;
import io.quarkus.runtime.annotations.ConfigRoot;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.quarkus.vertx.http.runtime.VertxHttpBuildTimeConfig;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.RestQuery;
import org.junit.jupiter.api.Test;

/** Code that works on the JVM, and fails only in a native binary. */
class NativeRulesTest {

    /** Add a name only if Quarkus's reference shows it without the lock that means "fixed at build time". */
    private static final Set<String> RUN_TIME_SETTINGS = Set.of("quarkus.vertx.event-loops-pool-size");

    private static final JavaClasses SERVICE = new ClassFileImporter().importPath("target/classes");

    private interface Careless {
        void configure(@ConfigProperty(name = "quarkus.rest.path") String root, VertxHttpBuildTimeConfig http);
    }

    @Test
    void noBuildTimeSettingIsInjected() {
        assertThat(buildTimeSettings(SERVICE)).isEmpty();
    }

    @Test
    void oneIsCaughtByItsNameOrItsMapping() {
        assertThat(buildTimeSettings(new ClassFileImporter().importClasses(Careless.class)))
                .containsOnly("quarkus.rest.path", VertxHttpBuildTimeConfig.class.getName());
    }

    /** The check of a query finds the parameters that a call takes by reflection. */
    @Test
    void classesOfQueryParametersAreRegistered() {
        assertThat(SERVICE.stream()
                        .filter(type -> type.getFields().stream()
                                .anyMatch(field -> field.isAnnotatedWith(RestQuery.class)
                                        || field.isAnnotatedWith(QueryParam.class))))
                .isNotEmpty()
                .allMatch(type -> type.isAnnotatedWith(RegisterForReflection.class));
    }

    private static List<String> buildTimeSettings(JavaClasses classes) {
        Stream<String> named = classes.stream()
                .flatMap(NativeRulesTest::injectionPoints)
                .flatMap(point -> point.tryGetAnnotationOfType(ConfigProperty.class).stream())
                .map(ConfigProperty::name)
                .filter(name -> name.startsWith("quarkus.") && !RUN_TIME_SETTINGS.contains(name));
        Stream<String> mapped = classes.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(Dependency::getTargetClass)
                .filter(type -> type.tryGetAnnotationOfType(ConfigRoot.class)
                        .filter(root -> root.phase() != ConfigPhase.RUN_TIME)
                        .isPresent())
                .map(JavaClass::getName);
        return Stream.concat(named, mapped).toList();
    }

    private static Stream<HasAnnotations<?>> injectionPoints(JavaClass type) {
        return Stream.concat(
                type.getFields().stream(), type.getCodeUnits().stream().flatMap(unit -> unit.getParameters().stream()));
    }
}
