package cacheguard.drill;

import static cacheguard.tested.Tested.CROWDED;
import static cacheguard.tested.Tested.HOT;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;

/** The fields of one cache's policy that stand against a failure. */
record Defences(String cache, List<String> fields) {

    static final Defences PENETRATION =
            new Defences(HOT.name(), List.of("filter", "sharedFilter", "nullMarkers", "clientLimit"));
    static final Defences BREAKDOWN =
            new Defences(CROWDED.domain(), List.of("singleFlight", "rebuildLock", "logicalExpiry"));
    static final Defences FLUSH = new Defences(HOT.name(), List.of("preload"));
    static final Defences REDIS_LOSS = new Defences(HOT.name(), List.of("l1"));

    void turnOff(Shop shop) {
        shop.setPolicy(cache, patch(field -> field.equals("preload") ? "0" : "false"));
    }

    void restore(Shop shop) {
        shop.setPolicy(cache, patch(field -> "null"));
    }

    private String patch(UnaryOperator<String> value) {
        return fields.stream()
                .map(field -> "\"" + field + "\": " + value.apply(field))
                .collect(joining(", ", "{", "}"));
    }
}
