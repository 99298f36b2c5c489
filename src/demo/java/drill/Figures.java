package drill;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one second or more of a drill came to: the service's own counts, and what the shoppers met with. */
record Figures(int seconds, Map<String, Long> counts, List<Demo.Visit> shoppers, String diagnosis) {

    static final Figures NONE = new Figures(0, Map.of(), List.of(), "");

    static final String HEADING = """
            %1$17s --- reads a second, answered by ---   queries  ---- shoppers ---
            %1$17s   filter       L1       L2 database  a second   failed   p99 ms  diagnosis""".formatted("");

    private static final List<String> COUNTS = List.of("filter", "l1", "l2", "database", "queries");

    /** Adds up the caches in one second of an overview, of which 1 is the newest. */
    static Figures of(JsonNode overview, int fromTheEnd, List<Demo.Visit> shoppers) {
        Map<String, Long> counts = new HashMap<>();
        for (JsonNode cache : overview.path("caches")) {
            for (String count : COUNTS) {
                JsonNode series = cache.path("perSecond").path(count);
                counts.merge(count, series.path(series.size() - fromTheEnd).asLong(), Long::sum);
            }
        }
        String absorbed = overview.at("/diagnosis/findings/0/absorbed").asBoolean() ? "absorbed " : "";
        return new Figures(
                1,
                counts,
                shoppers,
                absorbed + overview.at("/diagnosis/verdict").asText());
    }

    Figures plus(Figures later) {
        Map<String, Long> sum = new HashMap<>(counts);
        later.counts.forEach((count, value) -> sum.merge(count, value, Long::sum));
        return new Figures(
                seconds + later.seconds,
                sum,
                Stream.concat(shoppers.stream(), later.shoppers.stream()).toList(),
                later.diagnosis);
    }

    String row(String title) {
        long failed = shoppers.stream().filter(visit -> !visit.served()).count();
        long p99 = shoppers.stream()
                .mapToLong(Demo.Visit::millis)
                .sorted()
                .skip(shoppers.size() * 99L / 100)
                .findFirst()
                .orElse(0);
        return "%-17s%9d%9d%9d%9d%10d%9d%9d  %s"
                .formatted(
                        title,
                        rate("filter"),
                        rate("l1"),
                        rate("l2"),
                        rate("database"),
                        rate("queries"),
                        failed,
                        p99,
                        diagnosis);
    }

    private long rate(String count) {
        return Math.round((double) counts.getOrDefault(count, 0L) / seconds);
    }
}
