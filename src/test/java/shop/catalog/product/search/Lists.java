package shop.catalog.product.search;

import cacheguard.support.Api;
import io.restassured.path.json.JsonPath;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import shop.catalog.product.Products;

/** Reads lists as the public does. Parameters are given as {@code name=value}, not encoded. */
final class Lists {

    private Lists() {}

    static ValidatableResponse ask(String... parameters) {
        RequestSpecification request = Api.anonymous();
        for (String parameter : parameters) {
            String[] parts = parameter.split("=", 2);
            request.queryParam(parts[0], parts[1]);
        }
        return request.get("/products").then();
    }

    static JsonPath page(String... parameters) {
        return ask(parameters).statusCode(200).extract().jsonPath();
    }

    /** Lists show plain SQL within a second, and at once after a write that the API has answered. */
    static void awaitPlainSql() {
        Products.create();
    }

    /** Follows the cursors to the end. */
    static List<Long> ids(String... parameters) {
        JsonPath page = page(parameters);
        List<Long> ids = new ArrayList<>(page.getList("items.id", Long.class));
        while (page.get("next") != null) {
            page = page(Stream.concat(Stream.of(parameters), Stream.of("cursor=" + page.get("next")))
                    .toArray(String[]::new));
            ids.addAll(page.getList("items.id", Long.class));
        }
        return ids;
    }
}
