package cacheguard.drill;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.metrics.Window;
import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Causes faults while shoppers browse, one phase after another.
 *
 * <p>A phase goes on until it shows what is expected of it, so a busy machine makes it longer, and fails after {@link
 * #PATIENCE}. Findings are expected of every instance, in order, as {@link Second#findings} writes them.
 */
final class Drill {

    /** The least length of a phase, in seconds. */
    private static final int LENGTH = Integer.getInteger("drill.seconds", 0);

    private static final int PATIENCE = LENGTH + 90;

    /** After this many seconds, a diagnosis has forgotten the phase before. */
    private static final int WINDOW = Window.SECONDS + 1;

    private final Shop shop;
    private final Transcript transcript;
    private final List<String> summary = new ArrayList<>();
    private List<Second> undefended = List.of();

    Drill(Shop shop, Transcript transcript) {
        this.shop = shop;
        this.transcript = transcript;
    }

    /** Expects exactly these harmful findings without the defences. */
    void undefended(Fault fault, List<Defences> defences, String... expected) {
        shop.warmUp();
        try {
            defences.forEach(defence -> defence.turnOff(shop));
            undefended = harmful("Defences off", fault, expected);
        } finally {
            defences.forEach(defence -> defence.restore(shop));
        }
    }

    /** Expects exactly these harmful findings of a fault that no cache can absorb. */
    void unabsorbed(String title, Fault fault, String... expected) {
        shop.warmUp();
        harmful(title, fault, expected);
    }

    /** Expects exactly these findings, and a whole window in which every shopper is served and the database spared. */
    void defended(String title, Fault fault, String... expected) {
        shop.warmUp();
        transcript.say("\n" + title + ". Expected: " + List.of(expected) + ", and no shopper failed");
        watch(
                title,
                fault,
                window -> window.size() == WINDOW
                        && eachDiagnosis(window, findings -> findings.equals(List.of(expected)))
                        && Second.failedShoppers(window) == 0
                        && sparesDatabase(window));
    }

    /** The last window of each phase. */
    void summarise() {
        transcript.say("\n" + " ".repeat(16) + Second.HEADING);
        summary.forEach(transcript::say);
    }

    private List<Second> harmful(String title, Fault fault, String... expected) {
        transcript.say("\n" + title + ". Expected: " + List.of(expected));
        return watch(
                title,
                fault,
                window -> window.size() >= 3
                        && eachDiagnosis(
                                window,
                                findings -> findings.stream()
                                        .filter(finding -> !finding.startsWith("absorbed"))
                                        .toList()
                                        .equals(List.of(expected))));
    }

    private List<Second> watch(String title, Fault fault, Predicate<List<Second>> shown) {
        transcript.say(Second.HEADING);
        List<Second> seconds = new ArrayList<>();
        Counters counters = new Counters(shop);
        Unchecked.run(() -> {
            try (Crowd shoppers = Crowd.shoppers(shop);
                    AutoCloseable ongoing = fault.begin(shop)) {
                while (seconds.size() < PATIENCE && (seconds.size() < LENGTH || !shown.test(window(seconds)))) {
                    Thread.sleep(1000);
                    Second second = counters.next(shoppers);
                    seconds.add(second);
                    transcript.say(Second.row(List.of(second)));
                }
            }
        });
        List<Second> window = window(seconds);
        summary.add("%-16s%s".formatted(title, Second.row(window)));
        List<JsonNode> diagnoses = window.get(window.size() - 1).diagnoses();
        diagnoses.get(0).findValues("evidence").forEach(lines -> lines.forEach(line -> transcript.say(line.asText())));
        assertThat(shown.test(window))
                .withFailMessage("%s did not go as expected. The diagnoses: %s", title, diagnoses)
                .isTrue();
        assertThat(seconds.stream().flatMap(second -> second.shoppers().stream()))
                .as("a shopper may be turned away, but never gets a wrong answer")
                .extracting(Crowd.Visit::status)
                .isSubsetOf(200, 503, 0);
        return window;
    }

    /** Queries fall by less than reads, since reads that wait together share one even without the defences. */
    private boolean sparesDatabase(List<Second> window) {
        return undefended.isEmpty()
                || (Second.rate(window, Counters.DATABASE) <= Second.rate(undefended, Counters.DATABASE) / 2
                        && Second.rate(window, Counters.QUERIES) < Second.rate(undefended, Counters.QUERIES));
    }

    private static List<Second> window(List<Second> seconds) {
        return seconds.subList(Math.max(0, seconds.size() - WINDOW), seconds.size());
    }

    private static boolean eachDiagnosis(List<Second> window, Predicate<List<String>> right) {
        return window.get(window.size() - 1).diagnoses().stream()
                .map(Second::findings)
                .allMatch(right);
    }
}
