package shop.catalog.consistency;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.consistency.Item;
import cacheguard.consistency.OnThreeInstances;
import cacheguard.support.Call;
import cacheguard.support.ServiceProcess;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shop.catalog.product.Products;

/** Each page comes from another instance, and products come, change and go between any two. */
class ListCursorsIT extends OnThreeInstances {

    /** Each matches "lantern" in another grade. */
    private static final List<String> NAMES = List.of("lantern", "storm lantern", "lanterns", "lanternfish");

    private final Random random = new Random(3);
    private final String tag = Products.unique();
    private final List<Long> passing = new ArrayList<>();

    @Test
    void productsThatStayAsTheyAreComeOnceAndInOrder() {
        for (int i = 0; i < 24; i++) {
            create(tag + random.nextInt(14));
        }
        for (String order : List.of("sort=newest", "sort=price", "sort=-price", "sort=name", "q=lantern")) {
            for (String collapse : List.of("", "&collapse=group")) {
                String list = "/products?tag=" + tag + "&" + order + collapse;
                List<Long> lasting = lasting(ids(page(stack.first(), list + "&limit=200")));

                assertThat(lasting(walk(list + "&limit=6")))
                        .as(list)
                        .hasSizeGreaterThan(6)
                        .isEqualTo(lasting);
            }
        }
    }

    @Test
    void aCursorOutlastsTheProductThatItPointsAt() {
        for (int i = 0; i < 6; i++) {
            create(Products.unique());
        }
        String list = "/products?tag=" + tag + "&sort=price";
        List<Long> whole = ids(page(stack.first(), list));
        JsonNode first = page(stack.first(), list + "&limit=3");

        Item.succeed(Call.delete("/products/" + whole.get(2)), stack.second());

        assertThat(ids(page(
                        stack.third(), list + "&cursor=" + first.path("next").asText())))
                .isEqualTo(whole.subList(3, 6));
    }

    private List<Long> walk(String list) {
        JsonNode page = page(all.get(0), list);
        List<Long> ids = new ArrayList<>(ids(page));
        for (int turn = 1; page.path("next").isTextual(); turn++) {
            changeOthers();
            page = page(
                    all.get(turn % all.size()),
                    list + "&cursor=" + page.path("next").asText());
            ids.addAll(ids(page));
        }
        return ids;
    }

    /** Keeps four passing products, each an article of its own. */
    private void changeOthers() {
        passing.add(create(Products.unique()));
        int size = passing.size();
        if (size > 4) {
            Item.succeed(Call.put("/products/" + passing.get(size - 3), body(Products.unique())), anyInstance());
            Item.succeed(Call.delete("/products/" + passing.get(size - 5)), anyInstance());
        }
    }

    private List<Long> lasting(List<Long> ids) {
        return ids.stream().filter(id -> !passing.contains(id)).toList();
    }

    private long create(String group) {
        return Item.succeed(Call.post("/products", body(group)), anyInstance())
                .json()
                .path("id")
                .asLong();
    }

    private String body(String group) {
        return """
                {"sku": "%s", "name": "%s", "price": %d, "currency": "EUR", "group": "%s", "tags": ["%s"]}""".formatted(Products.unique(), NAMES.get(random.nextInt(NAMES.size())), random.nextInt(4), group, tag);
    }

    private ServiceProcess anyInstance() {
        return all.get(random.nextInt(all.size()));
    }

    private static JsonNode page(ServiceProcess instance, String path) {
        return Item.succeed(Call.get(path), instance).json();
    }

    private static List<Long> ids(JsonNode page) {
        return page.path("items")
                .valueStream()
                .map(item -> item.path("id").asLong())
                .toList();
    }
}
