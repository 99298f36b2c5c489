package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.stock.Shop.Line;

/** Random calls must give the statuses and totals of a model that is too simple to be wrong. */
@QuarkusTest
class InventoryModelApiTest {

    private static final int STEPS = 120;

    private final Shop shop = Shop.shared();
    private final Map<Long, Long> onHand = new HashMap<>();
    private final Set<Long> untracked = new HashSet<>();
    private final Map<String, List<Line>> held = new HashMap<>();
    private final Map<String, String> endedBy = new HashMap<>();
    private final List<String> reservations = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void theServiceAgreesWithTheModel(long seed) {
        Random random = new Random(seed);
        List<Long> products = Stream.generate(() -> shop.stocked(8)).limit(3).toList();
        products.forEach(product -> onHand.put(product, 8L));
        Supplier<Long> any = () -> products.get(random.nextInt(products.size()));

        for (int step = 0; step < STEPS; step++) {
            long product = any.get();
            switch (random.nextInt(reservations.isEmpty() ? 5 : 9)) {
                case 0 -> set(product, random.nextInt(15), random.nextInt(4) > 0);
                case 1 -> adjust(product, random.nextBoolean() ? 3 : -4);
                case 2, 3, 4 ->
                    reserve(Stream.generate(() -> new Line(any.get(), 1 + random.nextInt(3)))
                            .limit(1 + random.nextInt(3))
                            .toList());
                default ->
                    move(
                            reservations.get(Math.max(0, reservations.size() - 1 - random.nextInt(4))),
                            List.of("confirm", "release", "extend", "lapse").get(random.nextInt(4)));
            }
            shop.assertLevel(product, onHand.get(product), reserved(product));
        }
        products.forEach(product -> shop.assertTotals(product, onHand.get(product), reserved(product)));
        assertThat(endedBy.values()).contains("confirm", "release", "lapse");
    }

    private void set(long product, long count, boolean tracked) {
        expectChange(shop.set(product, count, tracked), product, count, tracked);
    }

    private void adjust(long product, long delta) {
        expectChange(shop.adjust(product, delta), product, onHand.get(product) + delta, !untracked.contains(product));
    }

    private void expectChange(ValidatableResponse answer, long product, long count, boolean tracked) {
        boolean allowed = count >= (tracked ? reserved(product) : 0);
        answer.statusCode(allowed ? 200 : 409);
        if (allowed) {
            onHand.put(product, count);
            if (tracked) {
                untracked.remove(product);
            } else {
                untracked.add(product);
            }
        }
    }

    private void reserve(List<Line> lines) {
        boolean fits = lines.stream()
                .map(Line::productId)
                .allMatch(product -> untracked.contains(product)
                        || reserved(product) + quantity(lines.stream(), product) <= onHand.get(product));
        ValidatableResponse answer = shop.reserve(lines.toArray(Line[]::new)).statusCode(fits ? 201 : 409);
        if (fits) {
            String id = answer.extract().path("id");
            reservations.add(id);
            held.put(id, lines);
        }
    }

    private void move(String id, String action) {
        if (held.containsKey(id) && !action.equals("extend")) {
            endedBy.put(id, action);
            held.remove(id).stream()
                    .filter(line -> action.equals("confirm") && !untracked.contains(line.productId()))
                    .forEach(line -> onHand.merge(line.productId(), -line.quantity(), Long::sum));
        }
        if (action.equals("lapse")) {
            shop.lapse(id);
            shop.move(id, "extend").statusCode(409);
            // The sweep may have been first, and then its eviction may still be on its way.
            eventually("the expiry")
                    .untilAsserted(() ->
                            onHand.forEach((product, count) -> shop.assertLevel(product, count, reserved(product))));
        } else {
            shop.move(id, action).statusCode(action.equals(endedBy.getOrDefault(id, "extend")) ? 200 : 409);
        }
    }

    private long reserved(long product) {
        return quantity(held.values().stream().flatMap(List::stream), product);
    }

    private static long quantity(Stream<Line> lines, long product) {
        return lines.filter(line -> line.productId() == product)
                .mapToLong(Line::quantity)
                .sum();
    }
}
