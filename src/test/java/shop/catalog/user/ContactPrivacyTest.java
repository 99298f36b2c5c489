package shop.catalog.user;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.SharedServers;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.logging.Handler;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Contact details stay in their table, also when a write fails. */
@QuarkusTest
class ContactPrivacyTest {

    private static final String COUNT_IN_REDIS = """
            local count = 0
            for _, key in ipairs(redis.call('KEYS', '*')) do
              local value = redis.pcall('GET', key)
              if type(value) == 'string' and string.find(key .. value, ARGV[1], 1, true) then count = count + 1 end
            end
            return count""".replace('\n', ' ');

    private final String id = UUID.randomUUID().toString();
    private final String path = "/users/" + id;
    private final String email = UUID.randomUUID() + "@shop.example";

    @Inject
    UserService service;

    @BeforeEach
    void createProfile() {
        Api.as(id).body(Map.of("displayName", "Owl")).put(path).then().statusCode(201);
    }

    @Test
    void readsThatShareAQueryEachGetTheirOwnDetails() {
        String bare = UUID.randomUUID().toString();
        Api.as(bare)
                .body(Map.of("displayName", "Wren"))
                .put("/users/" + bare)
                .then()
                .statusCode(201);
        putContact().then().statusCode(200);

        assertThat(service.contacts(List.of(bare, id, "nobody-" + id, id)))
                .extracting(found ->
                        found.map(contact -> String.valueOf(contact.email())).orElse("no user"))
                .containsExactly("null", email, "no user", email);
    }

    @Test
    void redisHoldsTheProfileAndNotTheDetails() {
        putContact().then().statusCode(200);
        Api.as(id).get(path + "/contact").then().statusCode(200);
        Api.as(id).get(path).then().statusCode(200);

        eventually("the profile is in Redis").until(() -> !countInRedis(id).equals("0"));
        assertThat(countInRedis(email)).isEqualTo("0");
    }

    @Test
    void aRowThatTheDatabaseRefusesIsLoggedWithoutItsValues() {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Handler handler = new StreamHandler(log, new SimpleFormatter());
        Logger.getLogger("").addHandler(handler);
        try {
            assertThat(putContactUnder("false").asString()).doesNotContain(email);
        } finally {
            Logger.getLogger("").removeHandler(handler);
            handler.close();
        }

        assertThat(log.toString()).contains("contact_trap").doesNotContain(email);
    }

    @Test
    void anOutageInMidWriteIsAProblemThatSaysWhenToRetry() {
        Sql.shared().execute("""
                create or replace function run_out_of_disk() returns boolean language plpgsql as $$
                begin raise disk_full; end $$""");

        Response refusal = putContactUnder("run_out_of_disk()");

        assertProblem(refusal, 503).header("Retry-After", "1");
        assertThat(refusal.asString()).doesNotContain(email, "disk");
    }

    private Response putContactUnder(String check) {
        Sql.shared()
                .execute("alter table user_contact add constraint contact_trap check (user_id <> '%s' or %s) not valid"
                        .formatted(id, check));
        try {
            return putContact();
        } finally {
            Sql.shared().execute("alter table user_contact drop constraint contact_trap");
        }
    }

    private Response putContact() {
        return Api.as(id).body(new Contact(email, null)).put(path + "/contact");
    }

    private static String countInRedis(String text) {
        return SharedServers.redis().command("EVAL", COUNT_IN_REDIS, "0", text);
    }
}
