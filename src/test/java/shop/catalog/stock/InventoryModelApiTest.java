package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import io.restassured.response.ValidatableResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.stock.Shop.Line;

/** Random calls must give the statuses, lists and totals of a model that is too simple to be wrong. */
@QuarkusTest
class InventoryModelApiTest {

    private static final int STEPS = 140;

    private static final class Hold {
        final String id;
        final Map<Long, Long> returned = new HashMap<>();
        Map<Long, Long> lines;
        String status = "held";

        Hold(String id, Map<Long, Long> lines) {
            this.id = id;
            this.lines = lines;
        }

        boolean is(String state) {
            return status.equals(state);
        }

        long quantity(long product) {
            return lines.getOrDefault(product, 0L);
        }

        long returned(long product) {
            return returned.getOrDefault(product, 0L);
        }
    }

    private final Shop shop = Shop.shared();
    private final Map<Long, Long> onHand = new HashMap<>();
    private final Set<Long> untracked = new HashSet<>();
    private final List<Hold> newestFirst = new ArrayList<>();
    private final Set<String> outcomes = new HashSet<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void theServiceAgreesWithTheModel(long seed) {
        Random random = new Random(seed);
        List<Long> products = Stream.generate(() -> shop.stocked(8)).limit(3).toList();
        products.forEach(product -> onHand.put(product, 8L));

        for (int step = 0; step < STEPS; step++) {
            long product = products.get(random.nextInt(products.size()));
            switch (random.nextInt(newestFirst.isEmpty() ? 5 : 14)) {
                case 0 -> set(product, random.nextInt(15), random.nextInt(4) > 0);
                case 1 -> adjust(product, random.nextBoolean() ? 3 : -4);
                case 2, 3, 4 -> reserve(anyLines(random, products));
                default -> move(newestFirst.get(random.nextInt(Math.min(3, newestFirst.size()))), random, products);
            }
            shop.assertLevel(product, onHand.get(product), reserved(product));
        }
        for (long product : products) {
            shop.assertTotals(product, onHand.get(product), reserved(product));
            List.of("held", "confirmed", "released", "expired").forEach(status -> assertListed(product, status));
        }
        assertThat(newestFirst).extracting(hold -> hold.status).contains("confirmed", "released", "expired");
        assertThat(outcomes)
                .contains("change true", "change false", "part true", "part false", "return true", "return false");
    }

    private void move(Hold hold, Random random, List<Long> products) {
        List<Long> own = products.stream().filter(hold.lines::containsKey).toList();
        Line[] lines = random.nextInt(4) == 0
                ? anyLines(random, products)
                : new Line[] {new Line(own.get(random.nextInt(own.size())), 1 + random.nextInt(2))};
        switch (random.nextInt(hold.is("confirmed") ? 24 : 12)) {
            case 0 -> confirm(hold);
            case 1 -> release(hold);
            case 2 -> expect("extend", shop.move(hold.id, "extend"), hold.is("held"));
            case 3 -> lapse(hold);
            case 4, 5, 6 -> change(hold, anyLines(random, products));
            case 7, 8 -> confirmPart(hold, lines);
            default -> takeBack(hold, lines);
        }
    }

    private void set(long product, long count, boolean tracked) {
        expectChange(shop.set(product, count, tracked), product, count, tracked);
    }

    private void adjust(long product, long delta) {
        expectChange(shop.adjust(product, delta), product, onHand.get(product) + delta, !untracked.contains(product));
    }

    private void expectChange(ValidatableResponse answer, long product, long count, boolean tracked) {
        if (expect("stock", answer, count >= (tracked ? reserved(product) : 0))) {
            onHand.put(product, count);
            if (tracked) {
                untracked.remove(product);
            } else {
                untracked.add(product);
            }
        }
    }

    private void reserve(Line[] lines) {
        boolean fits = within(lines, this::available);
        ValidatableResponse answer = shop.reserve(lines).statusCode(fits ? 201 : 409);
        if (fits) {
            newestFirst.add(0, new Hold(answer.extract().path("id"), sum(lines)));
        }
    }

    private void change(Hold hold, Line[] lines) {
        boolean fits = within(lines, product -> available(product) + hold.quantity(product));
        if (expect("change", shop.changeLines(hold.id, lines), hold.is("held") && fits)) {
            hold.lines = sum(lines);
        }
    }

    private void confirm(Hold hold) {
        if (hold.is("held")) {
            sell(hold, hold.lines);
        }
        expect("confirm", shop.move(hold.id, "confirm"), hold.is("confirmed"));
    }

    private void confirmPart(Hold hold, Line[] lines) {
        if (hold.is("held") && within(lines, hold::quantity)) {
            sell(hold, sum(lines));
        }
        expect("part", shop.confirm(hold.id, lines), hold.is("confirmed") && hold.lines.equals(sum(lines)));
    }

    private void sell(Hold hold, Map<Long, Long> lines) {
        hold.status = "confirmed";
        hold.lines = lines;
        lines.forEach((product, quantity) -> moveIfTracked(product, -quantity));
    }

    private void takeBack(Hold hold, Line[] lines) {
        boolean sold = within(lines, product -> hold.quantity(product) - hold.returned(product));
        if (expect("return", shop.takeBack(hold.id, lines), hold.is("confirmed") && sold)) {
            for (Line line : lines) {
                hold.returned.merge(line.productId(), line.quantity(), Long::sum);
                moveIfTracked(line.productId(), line.quantity());
            }
        }
    }

    private void release(Hold hold) {
        if (hold.is("held")) {
            hold.status = "released";
        }
        expect("release", shop.move(hold.id, "release"), hold.is("released"));
    }

    private void lapse(Hold hold) {
        if (hold.is("held")) {
            hold.status = "expired";
        }
        shop.lapse(hold.id);
        shop.move(hold.id, "extend").statusCode(409);
        // The sweep may have been first, and then its eviction may still be on its way.
        eventually("the expiry")
                .untilAsserted(
                        () -> onHand.forEach((product, count) -> shop.assertLevel(product, count, reserved(product))));
    }

    private void assertListed(long product, String status) {
        JsonPath page = Api.admin()
                .get("/reservations?limit=200&productId={product}&status={status}", product, status)
                .jsonPath();

        assertThat(page.<String>getList("items.collect { r -> r.lines.find { it.productId == " + product
                        + " }.with { [r.id, it.quantity, it.returned].join(' ') } }"))
                .isEqualTo(newestFirst.stream()
                        .filter(hold -> hold.is(status) && hold.quantity(product) > 0)
                        .map(hold -> hold.id + " " + hold.quantity(product) + " " + hold.returned(product))
                        .toList());
    }

    private boolean expect(String call, ValidatableResponse answer, boolean allowed) {
        answer.statusCode(allowed ? 200 : 409);
        outcomes.add(call + " " + allowed);
        return allowed;
    }

    private void moveIfTracked(long product, long delta) {
        if (!untracked.contains(product)) {
            onHand.merge(product, delta, Long::sum);
        }
    }

    private long available(long product) {
        return untracked.contains(product) ? Integer.MAX_VALUE : onHand.get(product) - reserved(product);
    }

    private long reserved(long product) {
        return newestFirst.stream()
                .filter(hold -> hold.is("held"))
                .mapToLong(hold -> hold.quantity(product))
                .sum();
    }

    private static Line[] anyLines(Random random, List<Long> products) {
        return Stream.generate(() -> new Line(products.get(random.nextInt(products.size())), 1 + random.nextInt(3)))
                .limit(1 + random.nextInt(3))
                .toArray(Line[]::new);
    }

    private static boolean within(Line[] lines, ToLongFunction<Long> limit) {
        return sum(lines).entrySet().stream().allMatch(line -> line.getValue() <= limit.applyAsLong(line.getKey()));
    }

    private static Map<Long, Long> sum(Line[] lines) {
        return Stream.of(lines).collect(toMap(Line::productId, Line::quantity, Long::sum));
    }
}
