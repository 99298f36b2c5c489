package shop.catalog.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Sends bulk writes. Items are JSON text with single quotes for double ones, so that they can be malformed too. */
public record Bulk(String path, RequestSpecification caller) {

    public static Bulk products() {
        return new Bulk("/products/bulk", Api.admin());
    }

    public static Bulk stock() {
        return new Bulk("/stock/bulk", Api.admin());
    }

    public static String item(String sku, String fields) {
        return "{'sku': '" + sku + "', " + fields + "}";
    }

    /** A complete product. */
    public static String mug(String sku) {
        return item(sku, "'name': 'Mug', 'price': 10, 'currency': 'EUR'");
    }

    public static List<String> skus(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(n -> prefix + "-" + n).toList();
    }

    public static List<Integer> statuses(JsonNode outcomes) {
        return outcomes.valueStream()
                .map(outcome -> outcome.get("status").asInt())
                .toList();
    }

    /** Uses a thread of its own, since the common pool may have only one. */
    static CompletableFuture<JsonNode> begin(Supplier<JsonNode> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
    }

    public Bulk key(String key) {
        return new Bulk(path, caller.header("Idempotency-Key", key));
    }

    public Response post(List<String> items) {
        return caller.body("{\"items\": [" + String.join(", ", items).replace('\'', '"') + "]}")
                .post(path);
    }

    /** Returns the outcomes. */
    public JsonNode send(List<String> items) {
        Response response = post(items);
        assertThat(response.statusCode()).as("%.300s", response.asString()).isEqualTo(200);
        JsonNode outcomes = response.as(JsonNode.class).get("items");
        assertThat(outcomes).hasSameSizeAs(items);
        return outcomes;
    }

    public JsonNode send(String... items) {
        return send(List.of(items));
    }
}
