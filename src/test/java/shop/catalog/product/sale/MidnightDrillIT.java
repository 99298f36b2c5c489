package shop.catalog.product.sale;

import static cacheguard.support.Eventually.eventually;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThat;
import static shop.catalog.product.sale.Moments.sleepUntil;

import cacheguard.consistency.OnThreeInstances;
import cacheguard.drill.Crowd;
import cacheguard.drill.Crowd.Visit;
import cacheguard.drill.Transcript;
import cacheguard.support.Call;
import cacheguard.support.ServiceProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/**
 * Many prices change in one moment while shoppers browse, and nobody calls the service to say so.
 *
 * <p>{@code scripts/drill midnight} runs it at full size and holds it to its times. The build runs a small midnight,
 * with every check but those.
 */
class MidnightDrillIT extends OnThreeInstances {

    private static final boolean FULL = Integer.getInteger("drill.seconds") != null;

    /** From one moment to the next. Reading every product after each takes a few. */
    private static final int SECONDS = FULL ? Math.max(Integer.getInteger("drill.seconds"), 6) : 0;

    private static final int PRODUCTS = FULL ? 20_000 : 1000;
    private static final int VISITS_PER_SECOND = FULL ? 300 : 50;
    private static final List<String> VIEWS = List.of("products", "groups", "lists", "feed");
    private static final String ROW = "%-16s%9s%9s%9s%9s%9s%9s%9s%9s%9s%9s";
    private static final Executor OWN_THREAD = task -> new Thread(task).start();

    private record Plan(List<Turn> turns, List<Long> tooSoon) {}

    private final Transcript transcript = Transcript.of("midnight");
    private final List<String> faults = new ArrayList<>();
    private String cursor = "";

    @Test
    void midnight() {
        transcript.say("\nSales start and end while shoppers send " + VISITS_PER_SECOND + " requests a second.");
        transcript.say("The first four figures are the ms until every instance showed the new price.\n");
        transcript.say(ROW.formatted(
                "",
                "products",
                "groups",
                "lists",
                "feed",
                "visits",
                "failed",
                "p99 ms",
                "max ms",
                "queries",
                "refused"));
        String outcome = "PASS";
        try (SaleShop shop = SaleShop.open(stack, PRODUCTS)) {
            Plan plan = Moments.ahead(Duration.ofSeconds(FULL ? 10 + SECONDS : 3), first -> plan(shop, first));
            assertThat(plan.tooSoon()).as("prices that changed too soon").containsOnly(0L);
            try (Crowd shoppers = new Crowd(all, VISITS_PER_SECOND, shop::visit)) {
                plan.turns().forEach(turn -> watch(turn, shoppers));
            }
            assertThat(faults).isEmpty();
        } catch (RuntimeException | AssertionError failure) {
            outcome = "FAIL: " + failure;
            throw failure;
        } finally {
            transcript.say("\n" + outcome + "\nThe record is " + transcript.file());
        }
    }

    /** Writes the sales, and has every instance cache the old prices. */
    private Plan plan(SaleShop shop, Instant first) {
        Duration gap = Duration.ofSeconds(SECONDS);
        Turn start = new Turn(shop, PRODUCTS / 2, "GBP", true, first, Duration.ofSeconds(1));
        Turn end = new Turn(shop, PRODUCTS / 2, "USD", false, first.plus(gap), Duration.ofSeconds(1));
        Turn midnight = new Turn(shop, PRODUCTS, "EUR", true, end.moment().plus(gap), Duration.ofSeconds(3));
        shop.planSales(start.moment(), end.moment(), midnight.moment());
        awaitInStep();
        cursor = endOfFeed();
        List<Long> tooSoon = onEach(midnight::turnedOn);
        return new Plan(FULL ? List.of(start, end, midnight) : List.of(midnight), tooSoon);
    }

    private void watch(Turn turn, Crowd shoppers) {
        double queries = productQueries();
        double refusals = refusals();
        Map<String, Predicate<ServiceProcess>> views = turn.views(cursor);
        if (FULL) {
            assertThat(Instant.now()).as("the machine keeps up with the drill").isBefore(turn.moment());
        }
        sleepUntil(turn.moment());
        expect(turn, failed(shoppers.drain()) == 0, "shoppers failed before it");

        List<CompletableFuture<Long>> watching = VIEWS.stream()
                .map(view -> supplyAsync(() -> millisUntilShown(turn, views.get(view)), OWN_THREAD))
                .toList();
        List<Long> millis = watching.stream().map(CompletableFuture::join).toList();
        expect(turn, !FULL || Collections.max(millis) <= turn.limit().toMillis(), "it showed too late");
        sleepUntil(turn.moment().plus(turn.limit()));
        expect(turn, Collections.min(onEach(turn::turnedOn)) == turn.products(), "a product kept its old price");
        expect(turn, turn.namedInFeed(cursor, stack.first()).size() == turn.products(), "the feed did not name each");
        cursor = endOfFeed();

        List<Visit> visits = shoppers.drain();
        long refused = Math.round(refusals() - refusals);
        expect(turn, failed(visits) == 0, "shoppers failed");
        expect(turn, refused == 0, "a lane refused calls");
        report(turn, millis, visits, Math.round(productQueries() - queries), refused);
    }

    /** Lets the drill go on, so that its record is whole. */
    private void expect(Turn turn, boolean holds, String otherwise) {
        if (!holds) {
            faults.add(turn.title() + ": " + otherwise);
        }
    }

    private long millisUntilShown(Turn turn, Predicate<ServiceProcess> shows) {
        onEach(instance -> eventually("the new price").until(() -> shows.test(instance), shown -> shown));
        return Duration.between(turn.moment(), Instant.now()).toMillis();
    }

    private void report(Turn turn, List<Long> millis, List<Visit> visits, long queries, long refused) {
        long[] waits = visits.stream().mapToLong(Visit::millis).sorted().toArray();
        List<Object> cells = new ArrayList<>(List.of(turn.title()));
        cells.addAll(millis);
        cells.addAll(List.of(waits.length, failed(visits), waits[waits.length * 99 / 100], waits[waits.length - 1]));
        cells.addAll(List.of(queries, refused));
        transcript.say(ROW.formatted(cells.toArray()));
    }

    private static long failed(List<Visit> visits) {
        return visits.stream().filter(visit -> !visit.served()).count();
    }

    private double productQueries() {
        return stack.total("catalog_cache_loads_total", "domain=products");
    }

    private double refusals() {
        return stack.total("catalog_origin_refusals_total");
    }

    private String endOfFeed() {
        return Turn.read(Call.get("/changes"), stack.first()).get("next").asText();
    }

    private <T> List<T> onEach(Function<ServiceProcess, T> work) {
        List<CompletableFuture<T>> begun = all.stream()
                .map(instance -> supplyAsync(() -> work.apply(instance), OWN_THREAD))
                .toList();
        return begun.stream().map(CompletableFuture::join).toList();
    }
}
