package shop.catalog.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class L1BudgetApiTest {

    private static final long DEFAULT_SIZE = 16 << 20;

    private long quarterOfHeap;

    @BeforeEach
    void learnTheHeap() {
        String bounds = resize("users", 0L).statusCode(400).extract().path("errors[0].cause");
        quarterOfHeap = Long.parseLong(bounds.substring(bounds.lastIndexOf(' ') + 1));
    }

    @AfterEach
    void restore() {
        Sql.shared().execute("delete from cache_policy");
        patch("users", "{}").statusCode(200);
    }

    @Test
    void aDomainGetsOnlyWhatTheOthersLeave() {
        long left = quarterOfHeap - 2 * DEFAULT_SIZE;
        resize("products", quarterOfHeap).statusCode(200);

        resize("users", left + 2)
                .statusCode(400)
                .body("errors[0].field", equalTo("l1Size"), "errors[0].cause", containsString("half of the heap"));
        assertThat(sizeOf("users")).isEqualTo(DEFAULT_SIZE);

        resize("users", left).statusCode(200);
        assertThat(sizeOf("users")).isEqualTo(left);
    }

    @Test
    void theConfiguredSizeComesBackOnlyIfThereIsRoom() {
        resize("dictionaries", DEFAULT_SIZE / 2).statusCode(200);
        resize("products", quarterOfHeap).statusCode(200);
        resize("users", quarterOfHeap - DEFAULT_SIZE * 3 / 2).statusCode(200);

        resize("dictionaries", null).statusCode(400);
    }

    @Test
    void sizesStoredOnALargerHeapGiveWayAndBarNoOtherChange() {
        Sql.shared().execute("""
                insert into cache_policy
                select unnest(array['users', 'product-groups', 'dictionaries']), jsonb_build_object('l1Size', ?)
                on conflict (domain) do update set overrides = excluded.overrides""", quarterOfHeap);

        patch("users", "{\"jitter\": 0.25}").statusCode(200).body("jitter", equalTo(0.25f));
        assertThat(sizeOf("users")).isEqualTo(DEFAULT_SIZE);
        assertThat(sizeOf("dictionaries")).isEqualTo(DEFAULT_SIZE);

        resize("users", null).statusCode(200);
        resize("product-groups", null).statusCode(200);
        assertThat(sizeOf("dictionaries")).isEqualTo(quarterOfHeap);
    }

    private static long sizeOf(String cache) {
        return Admin.get("caches/" + cache).extract().jsonPath().getLong("policy.l1Size");
    }

    private static ValidatableResponse resize(String cache, Long bytes) {
        return patch(cache, "{\"l1Size\": " + bytes + "}");
    }

    private static ValidatableResponse patch(String cache, String patch) {
        return Admin.patchPolicy(Api.endpoint(), cache, patch);
    }
}
