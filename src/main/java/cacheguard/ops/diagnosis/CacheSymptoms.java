package cacheguard.ops.diagnosis;

import static java.util.stream.Collectors.joining;

import cacheguard.cache.metrics.Activity;
import cacheguard.cache.policy.Defence;
import cacheguard.cache.policy.Protocol;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one cache did over the window.
 *
 * @param slices the window, second by second
 * @param turnedOff the defences that operators have turned off
 */
record CacheSymptoms(String name, Protocol protocol, List<Defence> turnedOff, List<Activity> slices) {

    /** Where its calls are. */
    String path() {
        return "/admin/caches/" + name;
    }

    /** The step that turns these defences back on, if any of them is off. */
    Stream<String> restore(List<Defence> relevant) {
        String patch = relevant.stream()
                .filter(turnedOff::contains)
                .map(defence -> "\"" + defence.field() + "\": null")
                .collect(joining(", "));
        return patch.isEmpty()
                ? Stream.empty()
                : Stream.of("Turn the defences back on: PATCH " + path() + "/policy with {" + patch + "}.");
    }
}
