package cacheguard.drill;

import cacheguard.Service;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows the instances' own counts of the reads that each tier answered, and of the queries that loaders sent. */
final class Counters {

    static final String DATABASE = "database";
    static final String QUERIES = "queries";
    static final List<String> NAMES = List.of("filter", "l1", "l2", DATABASE, QUERIES);

    private final Shop shop;
    private Map<String, Long> totals;
    private long readAt = System.nanoTime();

    Counters(Shop shop) {
        this.shop = shop;
        this.totals = read();
    }

    /** Ends the second that began with the last call. */
    Second next(Crowd shoppers) {
        Map<String, Long> before = totals;
        long began = readAt;
        totals = read();
        readAt = System.nanoTime();
        return new Second(
                (readAt - began) / 1e9,
                Maps.toMap(NAMES, name -> totals.get(name) - before.get(name)),
                shoppers.drain(),
                shop.askEach("/admin/diagnosis"));
    }

    private Map<String, Long> read() {
        Map<String, Long> sums = new HashMap<>();
        shop.askEach("/admin/caches").stream()
                .flatMap(page -> Streams.stream(page.get("items")))
                .flatMap(cache -> cache.path("answers").properties().stream())
                .forEach(answers ->
                        sums.merge(answers.getKey(), answers.getValue().asLong(), Long::sum));
        sums.put(QUERIES, (long) shop.stack().total(Service.NAME + "_cache_loads_total"));
        return sums;
    }
}
