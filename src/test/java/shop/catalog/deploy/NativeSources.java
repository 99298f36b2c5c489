package shop.catalog.deploy;

import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** What the native build hands to {@code native-image}. */
final class NativeSources {

    private NativeSources() {}

    static Path arguments() {
        return directory().resolve("native-image.args");
    }

    static List<String> registered() {
        return configuration("reflect")
                .valueStream()
                .filter(entry -> Stream.of("allDeclaredConstructors", "allDeclaredMethods", "allDeclaredFields")
                        .allMatch(entry::has))
                .map(entry -> entry.get("name").asText())
                .toList();
    }

    static JsonNode configuration(String kind) {
        return inTheJar("META-INF/native-image/" + kind + "-config.json");
    }

    static JsonNode inTheJar(String name) {
        return Unchecked.get(() -> {
            try (DirectoryStream<Path> jars = Files.newDirectoryStream(directory(), "*.jar");
                    JarFile jar = new JarFile(jars.iterator().next().toFile())) {
                return new ObjectMapper().readTree(jar.getInputStream(jar.getEntry(name)));
            }
        });
    }

    private static Path directory() {
        return Path.of(System.getProperty("native.sources"));
    }
}
