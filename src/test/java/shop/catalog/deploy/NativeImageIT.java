package shop.catalog.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static shop.catalog.deploy.NativeSources.configuration;
import static shop.catalog.deploy.NativeSources.inTheJar;
import static shop.catalog.deploy.NativeSources.registered;

import cacheguard.support.Api;
import com.google.common.hash.BloomFilter;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.quarkus.test.junit.QuarkusIntegrationTest;
import jakarta.enterprise.context.NormalScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import shop.catalog.product.Products;

/** Compares what the service really uses on the JVM with what the native build hands to {@code native-image}. */
@QuarkusIntegrationTest
@Tag("packaged")
@EnabledIfSystemProperty(named = "native.sources", matches = ".+", disabledReason = "-Dquick builds no native sources")
class NativeImageIT {

    private static final Pattern INITIALISING = Pattern.compile("Initializing '([^']+)'");
    private static final String FIRST_AT_RUN_TIME = "io.quarkus.runtime.ApplicationLifecycleManager";
    private static final JavaClasses SERVICE = new ClassFileImporter().importPath("target/classes");

    /** What {@link BuildTimeCode} is there to find. */
    private static final class Flawed {
        static final String ID = id();

        private static String id() {
            return UUID.randomUUID().toString();
        }
    }

    @Test
    void everyGeneratedClassThatCaffeineUsesIsRegistered() throws IOException {
        List<String> used = initialised()
                .filter(name -> name.matches("com\\.github\\.benmanes\\.caffeine\\.cache\\.[A-Z]+"))
                .toList();

        assertThat(used).as("NativeHints").isNotEmpty().isSubsetOf(registered());
    }

    @Test
    void everyAttributeThatLuceneUsesIsRegistered() throws IOException {
        Products.create("name", "Lantern");
        Api.anonymous().get("/products?q=lantren").then().statusCode(200);

        assertThat(initialised().filter(name -> name.matches("org\\.apache\\.lucene\\..*\\wAttributeImpl")))
                .as("LuceneHints")
                .isNotEmpty()
                .isSubsetOf(registered());
    }

    @Test
    void luceneMapsItsFilesWithoutMemorySegments() {
        assertThat(NativeSources.arguments()).content().contains("MMapDirectory.enableMemorySegments=false");
    }

    @Test
    void everyMigrationAndOtherResourceIsEmbedded() throws IOException {
        List<String> patterns =
                configuration("resource").at("/resources/includes").findValuesAsText("pattern");
        Path root = Path.of("target", "classes");
        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> root.relativize(file).toString()))
                    // Settings are read at build time.
                    .filteredOn(name -> !name.endsWith(".class") && !name.equals("application.properties"))
                    .anyMatch(name -> name.startsWith("db/migration/"))
                    .allMatch(name -> patterns.stream().anyMatch(name::matches));
        }
    }

    @Test
    void theOpenApiDocumentIsFinishedInTheBuildAndEmbedded() {
        String name = "META-INF/quarkus-generated-openapi-doc.JSON";

        assertThat(configuration("resource").at("/resources/includes").findValuesAsText("pattern"))
                .anyMatch(name::matches);
        assertThat(inTheJar(name).findValuesAsText("operationId")).contains("getCache");
    }

    @Test
    void everyCharsetThatAnImportMayNameIsIncluded() {
        assertThat(NativeSources.arguments()).content().contains("+AddAllCharsets");
    }

    @Test
    void noStaticInitialiserIsRandomTimedOrThreaded() {
        assertThat(inStaticInitialisers(SERVICE)).isEmpty();
        assertThat(inStaticInitialisers(new ClassFileImporter().importClasses(Flawed.class)))
                .singleElement()
                .asString()
                .contains("randomUUID");
    }

    /** Quarkus creates some beans, such as Jakarta REST's filters, in a static initialiser of its own. */
    @Test
    void norIsAnyObjectThatQuarkusCreatesAtBuildTime() throws IOException {
        assertThat(initialised()).contains(FIRST_AT_RUN_TIME);
        List<JavaClass> created = initialised()
                .takeWhile(name -> !name.equals(FIRST_AT_RUN_TIME))
                .filter(SERVICE::contain)
                .map(SERVICE::get)
                // Of these, only a proxy exists until the first call.
                .filter(type -> !type.isMetaAnnotatedWith(NormalScope.class))
                .toList();

        assertThat(created).isNotEmpty();
        assertThat(BuildTimeCode.forbiddenCalls(created.stream().flatMap(type -> type.getConstructors().stream())))
                .isEmpty();
    }

    /** Older releases count a Bloom filter's bits in Striped64, whose static Random no image may hold. */
    @Test
    void guavasHashingHoldsNoRandom() {
        JavaClasses hashing = new ClassFileImporter().importPackagesOf(BloomFilter.class);

        assertThat(hashing.stream().flatMap(type -> type.getFields().stream()))
                .isNotEmpty()
                .noneMatch(field -> field.getRawType().isAssignableTo(Random.class));
    }

    private static List<String> inStaticInitialisers(JavaClasses classes) {
        return BuildTimeCode.forbiddenCalls(classes.stream().flatMap(type -> type.getStaticInitializer().stream()));
    }

    /** The classes that the packaged application has initialised, in order. The pom has its JVM log them. */
    private static Stream<String> initialised() throws IOException {
        return INITIALISING
                .matcher(Files.readString(Path.of("target", "class-init.log")))
                .results()
                .map(match -> match.group(1).replace('/', '.'));
    }
}
