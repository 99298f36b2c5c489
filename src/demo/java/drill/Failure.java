package drill;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A cause that strikes one cache at a steady pace.
 *
 * @param conditions a patch of its policy for both phases
 * @param defencesOff a patch for the first
 */
record Failure(
        String name, String story, String cache, String conditions, String defencesOff, Duration pace, Runnable cause) {

    /** Between two requests, at 300 a second. */
    static final Duration STEADY = Duration.ofSeconds(1).dividedBy(300);

    private static final int CROWD = 30;

    static Failure penetration(Demo demo) {
        Random random = new Random();
        return new Failure(
                "penetration",
                "A client asks for 300 products a second that do not exist.",
                "products",
                "{}",
                "{\"filter\": false, \"sharedFilter\": false, \"nullMarkers\": false, \"clientLimit\": false}",
                STEADY,
                () -> demo.visit("/products/" + random.nextLong(1L << 40, 1L << 41)));
    }

    static Failure breakdown(Demo demo, String group) {
        return new Failure(
                "breakdown",
                "Ten times a second, %d shoppers ask for the group %s just after its copy has expired."
                        .formatted(CROWD, group),
                "product-groups",
                "{\"l2Ttl\": \"50ms\"}",
                "{\"singleFlight\": false, \"rebuildLock\": false, \"logicalExpiry\": false}",
                STEADY.multipliedBy(CROWD),
                () -> IntStream.range(0, CROWD).forEach(shopper -> demo.visit("/product-groups/" + group)));
    }

    static Failure avalanche(Changes changes) {
        return new Failure(
                "avalanche",
                "Every 3 seconds, the copies of all products are outdated at once.",
                "products",
                "{}",
                "{\"preload\": 0}",
                Duration.ofSeconds(3),
                () -> changes.flush("products"));
    }

    /** With the defences on, they have their configured values. */
    ObjectNode patch(boolean defended) {
        ObjectNode patch = Demo.parse(defencesOff);
        if (defended) {
            defences().forEach(patch::putNull);
        }
        return patch.setAll(Demo.parse(conditions));
    }

    List<String> defences() {
        return Demo.parse(defencesOff).propertyStream().map(Map.Entry::getKey).toList();
    }
}
