package cacheguard.drill;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.metrics.Window;
import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Causes faults while shoppers browse, one phase after another.
 *
 * <p>A phase gets one chance: it is judged as a whole, and never goes on in the hope of a better stretch. Findings are
 * expected of every instance, in order, as {@link Second#findings} writes them.
 */
final class Drill {

    /** The least length of a phase, in seconds. */
    private static final int LENGTH = Integer.getInteger("drill.seconds", 0);

    /** After this many seconds, a diagnosis has forgotten the phase before. */
    private static final int WINDOW = Window.SECONDS + 1;

    /** A diagnosis must be right for at least this many seconds in a row, and then to the end of the phase. */
    private static final int STEADY = 3;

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

    /** Expects every shopper served, the database spared, and exactly these findings from the first full window on. */
    void defended(String title, Fault fault, String... expected) {
        shop.warmUp();
        transcript.say("\n" + title + ". Expected: " + List.of(expected) + ", and no shopper failed");
        List<Second> seconds = watch(title, fault, sofar -> sofar.size() >= WINDOW - 1 + STEADY);

        assertThat(Second.failedShoppers(seconds)).as("shoppers who failed").isZero();
        assertFindings(seconds.subList(WINDOW - 1, seconds.size()), finding -> true, expected);
        if (!undefended.isEmpty()) {
            assertThat(Second.rate(seconds, Counters.DATABASE))
                    .as("reads a second that reached the database")
                    .isLessThanOrEqualTo(Second.rate(undefended, Counters.DATABASE) / 2);
            // Queries fall by less, since reads that wait together share one even without the defences.
            assertThat(Second.rate(seconds, Counters.QUERIES))
                    .as("queries a second")
                    .isLessThan(Second.rate(undefended, Counters.QUERIES));
        }
    }

    /** One row for each phase. */
    void summarise() {
        transcript.say("\nEach phase as a whole, with the diagnosis at its end:\n"
                + Second.HEADING.indent(16).stripTrailing());
        summary.forEach(transcript::say);
    }

    /** The harm must be named within two windows, and from then on without a gap. */
    private List<Second> harmful(String title, Fault fault, String... expected) {
        transcript.say("\n" + title + ". Expected: " + List.of(expected));
        Predicate<String> harm = finding -> !finding.startsWith("absorbed");
        ToIntFunction<List<Second>> onset = sofar -> (int) sofar.stream()
                .limit(2 * WINDOW)
                .takeWhile(second -> !second.findings(harm).stream().allMatch(List.of(expected)::equals))
                .count();
        List<Second> seconds = watch(title, fault, sofar -> sofar.size() >= onset.applyAsInt(sofar) + STEADY);

        assertFindings(seconds.subList(onset.applyAsInt(seconds), seconds.size()), harm, expected);
        return seconds;
    }

    private List<Second> watch(String title, Fault fault, Predicate<List<Second>> enough) {
        transcript.say(Second.HEADING);
        List<Second> seconds = new ArrayList<>();
        Counters counters = new Counters(shop);
        Unchecked.run(() -> {
            try (Crowd shoppers = Crowd.shoppers(shop);
                    AutoCloseable ongoing = fault.begin(shop)) {
                long last = System.nanoTime();
                while (seconds.size() < LENGTH || !enough.test(seconds)) {
                    TimeUnit.NANOSECONDS.sleep(last + TimeUnit.SECONDS.toNanos(1) - System.nanoTime());
                    last = System.nanoTime();
                    Second second = counters.next(shoppers);
                    seconds.add(second);
                    transcript.say(Second.row(List.of(second)));
                }
            }
        });
        summary.add("%-16s%s".formatted(title, Second.row(seconds)));
        JsonNode diagnosis = seconds.get(seconds.size() - 1).diagnoses().get(0);
        diagnosis.findValues("evidence").forEach(lines -> lines.forEach(line -> transcript.say(line.asText())));
        assertThat(seconds.stream().flatMap(second -> second.shoppers().stream()))
                .as("a shopper may be turned away, but never gets a wrong answer")
                .extracting(Crowd.Visit::status)
                .isSubsetOf(200, 503, 0);
        return seconds;
    }

    private static void assertFindings(List<Second> seconds, Predicate<String> counted, String... expected) {
        seconds.forEach(second -> assertThat(second.findings(counted))
                .as("the findings in %s", second.diagnoses())
                .containsOnly(List.of(expected)));
    }
}
