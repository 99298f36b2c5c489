package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import io.restassured.response.ValidatableResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.InventoryModel.Hold;
import shop.catalog.stock.InventoryModel.Place;
import shop.catalog.stock.Shop.Line;

/** Random calls must give the statuses, lists and figures of a model that is too simple to be wrong. */
@QuarkusTest
class InventoryModelApiTest {

    private static final int STEPS = 300;

    private final Shop shop = Shop.shared();
    private final Random random = new Random(1);
    private final List<String> locations = List.of(shop.location("a"), Location.DEFAULT, shop.location("z"));
    private final InventoryModel model = new InventoryModel(locations);
    private final List<Long> products =
            Stream.generate(() -> shop.product(true)).limit(3).toList();
    private final Set<String> outcomes = new HashSet<>();

    @Test
    void theServiceAgreesWithTheModel() {
        products.forEach(product -> locations.forEach(location -> set(product, location, 3, true)));

        for (int step = 0; step < STEPS; step++) {
            long product = any(products);
            switch (random.nextInt(model.holds.isEmpty() ? 8 : 19)) {
                case 0, 1 -> set(product, anyOrNoLocation(), random.nextInt(7), random.nextInt(6) > 0);
                case 2 -> adjust(product, anyOrNoLocation(), random.nextBoolean() ? 2 : -3);
                case 3, 4 -> transfer(product, random.nextInt(3), 1 + random.nextInt(3));
                case 5, 6, 7 -> reserve(anyLines());
                default -> move(model.holds.get(random.nextInt(Math.min(3, model.holds.size()))));
            }
            assertLevels(product);
        }
        for (long product : products) {
            assertLevels(product);
            shop.assertBalanced(product);
            List.of("held", "confirmed", "released", "expired").forEach(status -> assertListed(product, status));
        }
        assertThat(model.holds).extracting(hold -> hold.status).contains("confirmed", "released", "expired");
        for (String call : List.of("set", "adjust", "transfer", "change", "part", "return")) {
            assertThat(outcomes).contains(call + " true", call + " false");
        }
        assertThat(outcomes).contains("split");
    }

    private void move(Hold hold) {
        Place own = any(List.copyOf(hold.units.keySet()));
        Line[] lines = random.nextInt(4) == 0
                ? anyLines()
                : new Line[] {
                    new Line(own.product(), 1 + random.nextInt(2), random.nextBoolean() ? own.location() : null)
                };
        switch (random.nextInt(hold.is("confirmed") ? 24 : 12)) {
            case 0 -> expect("confirm", shop.move(hold.id, "confirm"), model.confirm(hold));
            case 1 -> expect("release", shop.move(hold.id, "release"), model.end(hold, "released"));
            case 2 -> expect("extend", shop.move(hold.id, "extend"), hold.is("held"));
            case 3 -> lapse(hold);
            case 4, 5, 6 -> change(hold, anyLines());
            case 7, 8 -> expect("part", shop.confirm(hold.id, lines), model.confirm(hold, lines));
            default -> expect("return", shop.takeBack(hold.id, lines), model.takeBack(hold, lines));
        }
    }

    private void set(long product, @Nullable String location, long count, boolean tracked) {
        expect("set", shop.set(product, location, count, tracked), model.set(product, location, count, tracked));
    }

    private void adjust(long product, @Nullable String location, long delta) {
        expect("adjust", shop.adjust(product, location, delta), model.adjust(product, location, delta));
    }

    private void transfer(long product, int source, long quantity) {
        String from = locations.get(source);
        String to = locations.get((source + 1 + random.nextInt(2)) % 3);
        expect("transfer", shop.transfer(product, from, to, quantity), model.transfer(product, from, to, quantity));
    }

    private void reserve(Line[] lines) {
        Map<Place, Long> units = model.serve(lines, Map.of());
        ValidatableResponse answer = shop.reserve(lines).statusCode(units == null ? 409 : 201);
        if (units != null) {
            model.holds.add(0, new Hold(answer.extract().path("id"), units));
            if (units.size() > lines.length) {
                outcomes.add("split");
            }
        }
    }

    private void change(Hold hold, Line[] lines) {
        expect("change", shop.changeLines(hold.id, lines), model.change(hold, lines));
    }

    private void lapse(Hold hold) {
        model.end(hold, "expired");
        shop.lapse(hold.id);
        shop.move(hold.id, "extend").statusCode(409);
        // The sweep may have been first, and then its eviction may still be on its way.
        eventually("the expiry").untilAsserted(() -> products.forEach(this::assertLevels));
    }

    private void assertLevels(long product) {
        assertThat(shop.level(product).locations())
                .isEqualTo(locations.stream()
                        .map(location -> new Place(product, location))
                        .map(place -> LocationLevel.of(place.location(), model.onHand(place), model.reserved(place)))
                        .toList());
    }

    private void assertListed(long product, String status) {
        JsonPath page = Api.admin()
                .get("/reservations?limit=200&productId={product}&status={status}", product, status)
                .jsonPath();

        assertThat(page.<String>getList("items.collect { r -> r.lines.find { it.productId == " + product
                        + " }.with { [r.id, it.returned, it.allocations.collect { a -> a.location + '=' + a.quantity }"
                        + ".join(',')].join(' ') } }"))
                .isEqualTo(model.holds.stream()
                        .filter(hold ->
                                hold.is(status) && !hold.allocations(product).isEmpty())
                        .map(hold -> hold.id + " " + hold.returned(product) + " " + hold.allocations(product))
                        .toList());
    }

    private void expect(String call, ValidatableResponse answer, boolean allowed) {
        answer.statusCode(allowed ? 200 : 409);
        outcomes.add(call + " " + allowed);
    }

    private Line[] anyLines() {
        return Stream.generate(() ->
                        new Line(any(products), 1 + random.nextInt(4), random.nextInt(4) == 0 ? any(locations) : null))
                .limit(1 + random.nextInt(2))
                .toArray(Line[]::new);
    }

    private @Nullable String anyOrNoLocation() {
        return random.nextInt(4) == 0 ? null : any(locations);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
