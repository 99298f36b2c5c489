package shop.catalog.user;

import static cacheguard.support.Problems.assertInvalid;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import cacheguard.http.json.MergePatch;
import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class UserApiTest {

    private static final Map<String, String> OWL = Map.of("displayName", "Night Owl");

    private final String id = UUID.randomUUID().toString();
    private final String path = "/users/" + id;

    @Test
    void usersKeepTheirOwnProfile() {
        assertProblem(Api.as(id).get(path), 404);
        Response created = Api.as(id).body("""
                {"displayName": "Night Owl", "locale": "en-GB", "preferences": {"theme": "dark", "a": {"b": 1.50}}}""").put(path);
        created.then().statusCode(201).header("Location", "/api/v1" + path);

        Response read = Api.as(id).get(path);
        read.then().header("ETag", created.header("ETag")).header("Cache-Control", "private, no-store");
        assertThat(read.asString()).contains("{\"theme\":\"dark\",\"a\":{\"b\":1.50}}");
        Api.as(id).body(read.asString()).put(path).then().statusCode(200).header("ETag", created.header("ETag"));

        Api.as(id).delete(path).then().statusCode(204);
        assertProblem(Api.as(id).get(path), 404);
        assertProblem(Api.as(id).delete(path), 404);
    }

    @Test
    void aPatchMergesRemovesAndIsValidated() {
        Api.as(id)
                .body(Map.of("displayName", "Owl", "locale", "en", "preferences", Map.of("a", 1, "b", 2)))
                .put(path);

        patch("{\"locale\": null, \"preferences\": {\"a\": null, \"c\": [3]}}")
                .then()
                .statusCode(200);

        Api.as(id)
                .get(path)
                .then()
                .body("displayName", equalTo("Owl"))
                .body("locale", nullValue())
                .body("preferences", equalTo(Map.of("b", 2, "c", List.of(3))));
        assertInvalid(patch("{\"displayName\": null}"), "displayName", "blank");
        assertInvalid(patch("{\"avatarUrl\": \"javascript:alert(1)\"}"), "avatarUrl", "http");
        assertInvalid(patch("{\"preferences\": [1]}"), "preferences", "object");
        assertInvalid(patch("{\"preferences\": {\"a\": \"" + "x".repeat(8_192) + "\"}}"), "preferences", "8192");
        assertInvalid(patch("{\"email\": \"owl@shop.example\"}"), "email", "not a known field");
    }

    @Test
    void anOutdatedTagChangesNothing() {
        assertProblem(Api.as(id).header("If-Match", "*").body(OWL).put(path), 412);
        assertProblem(Api.as(id).get(path), 404);
        String tag = Api.as(id).body(OWL).put(path).header("ETag");

        Api.as(id)
                .header("If-Match", tag)
                .body(Map.of("locale", "de"))
                .patch(path)
                .then()
                .statusCode(200);

        assertProblem(Api.as(id).header("If-Match", tag).body(OWL).put(path), 412);
        assertProblem(Api.as(id).header("If-Match", tag).body(OWL).patch(path), 412);
        assertProblem(Api.as(id).header("If-Match", tag).delete(path), 412);
        Api.as(id).get(path).then().body("locale", equalTo("de"));
    }

    @Test
    void aRetryThatFindsItsWorkDoneStillWaitsForTheCaches() {
        for (int round = 0; round < 5; round++) {
            Api.admin().body(OWL).put(path);
            Api.admin().get(path).then().statusCode(200);
            Sql.shared().execute("delete from user_profile where id = ?", id);

            assertProblem(Api.admin().delete(path), 404);

            assertProblem(Api.admin().get(path), 404);
        }
    }

    @Test
    void ofRacingCreatesExactlyOneCreates() {
        ExecutorService threads = Executors.newCachedThreadPool();
        List<CompletableFuture<Integer>> puts = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> Api.admin().body(OWL).put(path).statusCode(), threads))
                .limit(4)
                .toList();
        threads.shutdown();

        assertThat(puts.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(201, 200, 200, 200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "auth0|",
                "100%",
                "%2F",
                "https://id.example/u/",
                "a+b c",
                "a;b?c#d",
                "$1\\",
                "'\"",
                "用户🦉",
                "{a}*"
            })
    void anyTextCanBeAnId(String prefix) {
        String subject = prefix + id;
        String encoded = "/users/"
                + URLEncoder.encode(subject, StandardCharsets.UTF_8)
                        .replace("+", "%20")
                        .replace("*", "%2A");
        Supplier<RequestSpecification> self = () -> Api.as(subject).urlEncodingEnabled(false);

        self.get().body(OWL).put(encoded).then().statusCode(201).header("Location", "/api/v1" + encoded);
        self.get().get(encoded).then().body("id", equalTo(subject));
        self.get().body(Map.of("displayName", "Lark")).patch(encoded).then().statusCode(200);
        self.get().get(encoded).then().body("displayName", equalTo("Lark"));
        self.get().get(encoded + "/contact").then().statusCode(200);
    }

    @Test
    void anIdHasAtMost255Characters() {
        Api.admin().body(OWL).put("/users/{id}", "🦉".repeat(219) + id).then().statusCode(201);
        assertInvalid(Api.admin().body(OWL).put("/users/" + "a".repeat(256)), "id", "255");
    }

    @Test
    void aBatchKeepsTheOrderAndNamesTheMissing() {
        Api.admin().body(OWL).put(path + "-a");
        Api.admin().body(OWL).put(path + "-b");

        Api.admin()
                .queryParam("ids", String.join(",", id + "-b", id, id + "-a", id + "-b"))
                .get("/users")
                .then()
                .body("items.id", contains(id + "-b", id + "-a"))
                .body("missing", contains(id));
        Api.admin()
                .queryParam("ids", id + "-b", id + "-a")
                .get("/users")
                .then()
                .body("items.id", contains(id + "-b", id + "-a"));
        assertInvalid(Api.admin().queryParam("ids", "a,".repeat(200) + "a").get("/users"), "ids", "200");
    }

    @Test
    void contactDetailsBelongToAProfileAndGoWithIt() {
        String contact = path + "/contact";
        Contact details = new Contact("owl@shop.example", "+44 20 7946 0000");
        assertProblem(Api.as(id).body(details).put(contact), 404);
        Api.as(id).body(OWL).put(path);
        Api.as(id).get(contact).then().statusCode(200).body("email", nullValue());

        String tag = Api.as(id).body(details).put(contact).header("ETag");

        assertThat(Api.as(id).get(contact).as(Contact.class)).isEqualTo(details);
        Api.as(id)
                .header("If-None-Match", tag)
                .get(contact)
                .then()
                .statusCode(304)
                .header("Cache-Control", "private, no-store");
        assertProblem(
                Api.as(id)
                        .header("If-Match", "\"old\"")
                        .body(new Contact(null, null))
                        .put(contact),
                412);
        assertInvalid(Api.as(id).body(new Contact("owl", null)).put(contact), "email", "email");

        Api.as(id).delete(path);
        assertThat(Sql.shared().queryLong("select count(*) from user_contact where user_id = ?", id))
                .isZero();
    }

    @Test
    void contactDetailsAreInNoCachedAnswer() {
        Api.as(id).body(OWL).put(path);
        Api.as(id).body(new Contact("old@shop.example", null)).put(path + "/contact");
        Api.as(id).get(path + "/contact").then().header("Cache-Status", nullValue());

        Sql.shared().execute("update user_contact set email = 'new@shop.example' where user_id = ?", id);

        Api.as(id).get(path + "/contact").then().body("email", equalTo("new@shop.example"));
        assertThat(Api.as(id).get(path).asString()).contains("Night Owl").doesNotContain("@");
        assertThat(Sql.shared().queryStrings("select source::text from cache_source"))
                .contains("user_profile")
                .doesNotContain("user_contact");
    }

    private Response patch(String body) {
        return Api.as(id).contentType(MergePatch.MEDIA_TYPE).body(body).patch(path);
    }
}
