package shop.catalog.feed;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Credentials;
import cacheguard.support.Endpoint;
import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import java.util.ArrayList;
import java.util.List;

/** One reader's place in the feed. An item is written as its type, then a space and its id if it has one. */
final class Feed {

    private final Endpoint api;
    private final String token;
    private String cursor;

    /** Starts now. */
    Feed(Endpoint api, String role) {
        this.api = api;
        this.token = Credentials.token("follower", role);
        assertThat(take(api.bearer(token).get("/changes"))).isEmpty();
    }

    String cursor() {
        return cursor;
    }

    /** Leaves the place as it is. */
    Response ask(String parameters) {
        return api.bearer(token).get("/changes?after=" + cursor + parameters);
    }

    List<String> next() {
        return take(ask(""));
    }

    List<String> take(Response answer) {
        JsonNode page = answer.then().statusCode(200).extract().as(JsonNode.class);
        cursor = page.get("next").textValue();
        return items(page);
    }

    static List<String> items(JsonNode page) {
        List<String> items = new ArrayList<>();
        for (JsonNode item : page.get("items")) {
            items.add(item.get("type").textValue()
                    + (item.has("id") ? " " + item.get("id").textValue() : ""));
        }
        return items;
    }
}
