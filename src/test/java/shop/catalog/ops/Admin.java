package shop.catalog.ops;

import cacheguard.support.Api;
import cacheguard.support.Credentials;
import cacheguard.support.Endpoint;
import cacheguard.support.Http;
import cacheguard.support.Unchecked;
import io.restassured.response.ValidatableResponse;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.UUID;

/** Operators' calls, and a product to try them on. */
final class Admin {

    private Admin() {}

    static ValidatableResponse post(String path) {
        return Api.admin().post("/admin/caches/" + path).then();
    }

    /** Sends it as curl does, with no body and no type, which REST Assured would make up. Returns the status. */
    static int bare(String method, String path) {
        HttpRequest request = HttpRequest.newBuilder(Api.endpoint().uri("/admin/" + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .header("Authorization", "Bearer " + Credentials.ADMIN_TOKEN)
                .build();
        return Unchecked.get(() -> Http.CLIENT.send(request, HttpResponse.BodyHandlers.discarding()))
                .statusCode();
    }

    static ValidatableResponse get(String path) {
        return Api.admin().get("/admin/" + path).then().statusCode(200);
    }

    static ValidatableResponse patchPolicy(Endpoint instance, String cache, String patch) {
        return instance.admin()
                .body(patch)
                .patch("/admin/caches/{name}/policy", cache)
                .then();
    }

    static String newProduct(Endpoint instance) {
        String body = """
                {"sku": "%s", "name": "Lamp", "price": 9.90, "currency": "EUR"}""".formatted(UUID.randomUUID());
        return instance.admin()
                .body(body)
                .post("/products")
                .then()
                .statusCode(201)
                .extract()
                .jsonPath()
                .getString("id");
    }

    /** Reads a product, and returns its {@code Cache-Status}. */
    static String read(Endpoint instance, String id) {
        return instance.anonymous()
                .get("/products/" + id)
                .then()
                .statusCode(200)
                .extract()
                .header("Cache-Status");
    }
}
