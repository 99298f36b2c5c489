package shop.catalog.monitoring;

import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files in {@code grafana/}. */
final class Definitions {

    static final Path RULES = Path.of("grafana/alerts.yaml");
    static final Path RULE_TESTS = Path.of("grafana/alerts.test.yaml");
    static final Path SCRAPING = Path.of("grafana/prometheus.yaml");

    private Definitions() {}

    static JsonNode yaml(Path file) {
        return Unchecked.get(() -> new YAMLMapper().readTree(file.toFile()));
    }

    static List<JsonNode> dashboards() {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.list(Path.of("grafana/dashboards"))) {
                return files.sorted()
                        .map(file -> Unchecked.get(() -> new ObjectMapper().readTree(file.toFile())))
                        .toList();
            }
        });
    }
}
