package shop.catalog.http.fuzz;

import cacheguard.support.Credentials;
import cacheguard.support.Endpoint;
import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;

/** Generates requests for one call. Most have a single fault: in the path, a parameter, a header or the body. */
final class Requests {

    /** The body is kept beside the request for the failure message. */
    record Generated(HttpRequest request, String body) {}

    private static final List<String> CSV_COLUMNS =
            List.of("sku", "name", "price", "currency", "category", "brand", "tags", "published");

    private final Endpoint api;
    private final Call call;
    private final Random random;
    private final Fixtures fixtures;
    private final Bodies bodies;

    Requests(Endpoint api, JsonNode document, Call call, long seed) {
        this.api = api;
        this.call = call;
        this.random = new Random(seed);
        this.fixtures = new Fixtures(api);
        this.bodies = new Bodies(document, random, fixtures::fieldValue);
    }

    /** A plain request spoils nothing and has no optional parameter. Chance seldom gives one where there are many. */
    Generated next(boolean plain) {
        boolean hasBody = !call.content().isEmpty();
        boolean spoilBody = !plain && hasBody && random.nextInt(4) > 0;
        int spoilt = plain || spoilBody ? -1 : random.nextInt(call.parameters().size() + 2);
        HttpRequest.Builder request = HttpRequest.newBuilder()
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + Credentials.ADMIN_TOKEN);
        request.uri(api.uri(url(request, spoilt, plain)));
        String body = "";
        if (hasBody) {
            Map.Entry<String, JsonNode> content =
                    bodies.pick(List.copyOf(call.content().properties()));
            request.header("Content-Type", content.getKey());
            body = isJson(content) ? json(content.getValue(), spoilBody) : csv(spoilBody);
        }
        if (spoilt == call.parameters().size()) {
            request.setHeader(
                    bodies.pick(
                            List.of("Content-Type", "Accept", "If-None-Match", "Accept-Language", "X-Forwarded-For")),
                    bodies.pick(Hostile.HEADERS));
        }
        return new Generated(
                request.method(call.method(), HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                body);
    }

    /** Fills in the parameters, of which the headers go straight to the request. */
    private String url(HttpRequest.Builder request, int spoilt, boolean plain) {
        String path = call.path();
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < call.parameters().size(); i++) {
            JsonNode parameter = call.parameters().get(i);
            String name = parameter.get("name").asText();
            String place = parameter.get("in").asText();
            // Each member of an object is a parameter of its own.
            name += parameter.at("/schema").has("propertyNames") ? ".size" : "";
            if (place.equals("path")) {
                path = path.replace(
                        "{" + name + "}",
                        encode(i == spoilt ? bodies.pick(Hostile.TEXTS) : fixtures.pathValue(call, name)));
            } else if (i == spoilt && place.equals("header")) {
                request.header(name, bodies.pick(Hostile.HEADERS));
            } else if (i == spoilt) {
                query.add(name + "=" + encode(name.equals("cursor") ? cursor() : bodies.pick(Hostile.TEXTS)));
            } else if (place.equals("query")
                    && !name.equals("cursor")
                    && (parameter.path("required").asBoolean() || (!plain && random.nextInt(6) == 0))) {
                query.add(name + "="
                        + encode(
                                bodies.plausible(name, parameter.path("schema")).asText()));
            }
        }
        return path + query;
    }

    /** Forges a cursor from a real one, where the list has a second page. */
    private String cursor() {
        String path = call.path().replaceAll("\\{\\w+}", fixtures.pathValue(call, "id"));
        JsonNode next = api.admin().get(path + "?limit=1").as(JsonNode.class).path("next");
        if (!next.isTextual()) {
            return bodies.pick(Hostile.TEXTS);
        }
        JsonNode place = Unchecked.get(
                () -> new ObjectMapper().readTree(Base64.getUrlDecoder().decode(next.asText())));
        bodies.spoil(place);
        String forged = Base64.getUrlEncoder().encodeToString(place.toString().getBytes(StandardCharsets.UTF_8));
        return forged.substring(0, Math.min(forged.length(), 3_000));
    }

    private String json(JsonNode content, boolean spoil) {
        JsonNode body = content.path("example").isObject()
                ? content.get("example").deepCopy()
                : bodies.plausible("", content.path("schema"));
        if (spoil && random.nextInt(10) == 0) {
            return bodies.pick(random.nextBoolean() ? Hostile.JSON : Hostile.TEXTS);
        }
        if (spoil) {
            bodies.spoil(body);
        }
        return body.toString();
    }

    private String csv(boolean spoil) {
        List<String> cells = new ArrayList<>(CSV_COLUMNS);
        cells.addAll(List.of(fixtures.fieldValue("sku").asText(), "Mug", "5.00", "EUR", "", "Kiln", "blue", "true"));
        if (spoil) {
            cells.set(random.nextInt(cells.size()), bodies.pick(Hostile.TEXTS));
        }
        return String.join(",", cells.subList(0, CSV_COLUMNS.size())) + "\n"
                + String.join(",", cells.subList(CSV_COLUMNS.size(), cells.size()));
    }

    private static boolean isJson(Map.Entry<String, JsonNode> content) {
        return content.getKey().contains("json")
                || content.getValue().path("schema").has("$ref");
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
