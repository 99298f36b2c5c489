package shop.catalog.stock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.Shop.Line;

@QuarkusTest
class IdempotencyApiTest {

    private final Shop shop = Shop.shared();
    private final String key = Shop.newKey();

    @Test
    void aRetryGetsTheFirstAnswerEvenAfterTheHoldEnded() {
        long product = shop.stocked(5);
        ValidatableResponse first = reserve("till", product, 2).statusCode(201);
        shop.move(first.extract().path("id"), "release").statusCode(200);

        reserve("till", product, 2)
                .statusCode(201)
                .header("Location", first.extract().header("Location"))
                .body(equalTo(first.extract().asString()));

        shop.assertTotals(product, 5, 0);
    }

    @Test
    void aRefusalIsRepeatedToo() {
        long product = shop.stocked(1);
        String first = reserve("till", product, 2).statusCode(409).extract().asString();
        shop.set(product, 5, true).statusCode(200);

        reserve("till", product, 2).statusCode(409).body(equalTo(first));
    }

    @Test
    void aKeyCannotBeUsedForAnotherRequest() {
        long product = shop.stocked(5);
        shop.adjust(caller("till"), product, 1).statusCode(200);

        shop.adjust(caller("till"), product, 1).statusCode(200).body("onHand", equalTo(6));
        shop.adjust(caller("till"), product, 2).statusCode(422);
        shop.adjust(caller("till"), shop.product(true), 1).statusCode(422);
        reserve("till", product, 1).statusCode(422);

        shop.assertTotals(product, 6, 0);
    }

    @Test
    void eachCallerHasKeysOfTheirOwn() {
        long product = shop.stocked(5);

        reserve("till", product, 1).statusCode(201);
        reserve("kiosk", product, 1).statusCode(201);

        shop.assertTotals(product, 5, 2);
    }

    @Test
    void aKeyIsTheSameInQuotes() {
        long product = shop.stocked(5);
        String longest = key + "k".repeat(217);

        for (String spelling : List.of(longest + "\"\\", '"' + longest + "\\\"\\\\\"", '"' + key + '"', key)) {
            shop.adjust(Api.admin().header("Idempotency-Key", spelling), product, 1)
                    .statusCode(200);
        }

        shop.assertTotals(product, 7, 0);
        shop.adjust(Api.admin().header("Idempotency-Key", "\"\""), product, 1).statusCode(400);
    }

    @Test
    void aReceiptThatWasStoredWithItsQuotesStillAnswers() {
        long product = shop.stocked(5);
        shop.adjust(caller("till"), product, 1).statusCode(200);
        String digest = "encode(sha256(convert_to(?, 'UTF8')), 'hex')";
        assertThat(shop.sql()
                        .execute(
                                "update receipt set id = " + digest + " where id = " + digest,
                                "[\"till\",\"\\\"" + key + "\\\"\"]",
                                "[\"till\",\"" + key + "\"]"))
                .isOne();

        shop.adjust(Api.as("till", "stock-writer").header("Idempotency-Key", '"' + key + '"'), product, 1)
                .statusCode(200);

        shop.assertTotals(product, 6, 0);
    }

    @Test
    void aKeyHasALimitedLength() {
        shop.adjust(Api.admin().header("Idempotency-Key", "k".repeat(256)), 1, 1)
                .statusCode(400)
                .body("detail", containsString("Idempotency-Key"));
    }

    private RequestSpecification caller(String subject) {
        return Api.as(subject, "checkout", "stock-writer").header("Idempotency-Key", key);
    }

    private ValidatableResponse reserve(String subject, long product, long quantity) {
        return caller(subject)
                .body(Shop.order(new Line(product, quantity)))
                .post("/reservations")
                .then();
    }
}
