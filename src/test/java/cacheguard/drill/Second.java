package cacheguard.drill;

import static java.util.stream.Collectors.joining;

import cacheguard.drill.Crowd.Visit;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * What happened in about one second of a drill.
 *
 * @param length in seconds
 * @param counts for each of {@link Counters#NAMES}, over all instances
 * @param diagnoses of each instance, at the end of the second
 */
record Second(double length, Map<String, Long> counts, List<Visit> shoppers, List<JsonNode> diagnoses) {

    static final String HEADING = " --- reads a second, answered by ---  queries ---- shoppers ---\n"
            + columns(List.of("filter", "L1", "L2", "database", "per s", "failed", "p99 ms")) + "  diagnosis";

    static double rate(List<Second> seconds, String counter) {
        return sum(seconds, second -> second.counts.get(counter)) / sum(seconds, Second::length);
    }

    /** The counters as rates, the harm to shoppers, and the first instance's latest diagnosis. */
    static String row(List<Second> seconds) {
        List<Long> millis = seconds.stream()
                .flatMap(second -> second.shoppers.stream())
                .map(Visit::millis)
                .sorted()
                .toList();
        List<Long> rates = Counters.NAMES.stream()
                .map(counter -> Math.round(rate(seconds, counter)))
                .toList();
        long p99 = millis.isEmpty() ? 0 : millis.get(millis.size() * 99 / 100);
        List<String> findings =
                findings(seconds.get(seconds.size() - 1).diagnoses.get(0));
        return columns(rates) + columns(List.of(failedShoppers(seconds), p99)) + "  "
                + (findings.isEmpty() ? "healthy" : String.join(", ", findings));
    }

    static long failedShoppers(List<Second> seconds) {
        return seconds.stream()
                .flatMap(second -> second.shoppers.stream())
                .filter(visit -> !visit.served())
                .count();
    }

    /** For each instance, those of its findings that count, in order and written like {@code absorbed avalanche of users}. */
    List<List<String>> findings(Predicate<String> counted) {
        return diagnoses.stream()
                .map(diagnosis -> findings(diagnosis).stream().filter(counted).toList())
                .toList();
    }

    /** Those of the instance that answered. */
    private static List<String> findings(JsonNode diagnosis) {
        return Streams.stream(diagnosis.path("findings"))
                .filter(finding -> finding.path("instances").valueStream().anyMatch(diagnosis.path("instance")::equals))
                .map(finding -> (finding.path("absorbed").asBoolean() ? "absorbed " : "")
                        + finding.path("verdict").asText()
                        + (finding.hasNonNull("cache")
                                ? " of " + finding.get("cache").asText()
                                : ""))
                .toList();
    }

    private static double sum(List<Second> seconds, ToDoubleFunction<Second> figure) {
        return seconds.stream().mapToDouble(figure).sum();
    }

    private static String columns(List<?> cells) {
        return cells.stream()
                .map(cell -> String.format(Locale.ROOT, "%9s", cell))
                .collect(joining());
    }
}
