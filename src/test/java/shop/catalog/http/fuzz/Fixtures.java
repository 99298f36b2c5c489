package shop.catalog.http.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Endpoint;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Things that exist, so that generated requests get further than a 404. */
final class Fixtures {

    private final Endpoint api;
    private final String code = UUID.randomUUID().toString();
    private final long product;
    private final String reservation;
    private int skus;

    Fixtures(Endpoint api) {
        this.api = api;
        put("/dictionaries/categories/entries/" + code, Map.of("label", "Mugs"));
        put("/dictionaries/categories/entries/" + code + "-leaf", Map.of("label", "Cups"));
        put("/dictionaries/locations/entries/" + code, Map.of("label", "Depot"));
        put("/users/" + code, Map.of("displayName", "Night Owl"));
        product = Long.parseLong(
                post("/products", Map.of("sku", code, "name", "Mug", "price", 5, "currency", "EUR", "group", code)));
        put("/stock/" + product, Map.of("onHand", 1_000_000));
        reservation = post("/reservations", Map.of("lines", List.of(Map.of("productId", product, "quantity", 1))));
    }

    String pathValue(Call call, String name) {
        String resource = call.path().split("/")[1];
        return switch (resource) {
            case "products", "stock" -> Long.toString(product);
            case "reservations" -> reservation;
            case "dictionaries" -> name.equals("name") ? "categories" : code + "-leaf";
            case "admin" -> name.equals("name") ? "products" : Long.toString(product);
            default -> code;
        };
    }

    /** Returns null for a field whose schema says enough. */
    JsonNode fieldValue(String name) {
        return switch (name) {
            case "productId", "ids" -> LongNode.valueOf(product);
            case "sku" -> TextNode.valueOf(code + "-" + skus++);
            case "category", "parent", "group", "location", "to" -> TextNode.valueOf(code);
            case "currency" -> TextNode.valueOf("EUR");
            default -> null;
        };
    }

    private void put(String path, Object body) {
        assertThat(api.admin().body(body).put(path).statusCode()).isBetween(200, 201);
    }

    private String post(String path, Object body) {
        return api.admin()
                .body(body)
                .post(path)
                .then()
                .statusCode(201)
                .extract()
                .jsonPath()
                .getString("id");
    }
}
