package shop.catalog.http;

import static cacheguard.support.Problems.assertProblem;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.catalog.product.Products;

@QuarkusTest
class DateAndOptionsApiTest {

    @Test
    void everyKindOfAnswerHasOneDate() {
        String product = "/products/" + Products.create();
        Instant before = Instant.now().truncatedTo(SECONDS);
        List<Response> answers = List.of(
                Api.anonymous().get(product),
                Api.anonymous().get(product),
                Api.anonymous().header("If-None-Match", "*").get(product),
                Api.anonymous().head(product),
                Api.anonymous().options(product),
                Api.anonymous().delete(product),
                Api.admin().delete(product),
                Api.anonymous().get("/products?limit=0"),
                Api.anonymous().basePath("").get("/elsewhere"),
                Api.anonymous().basePath("").get("/q/openapi"),
                Api.endpoint().management().get("/q/health/live"));

        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.headers().getValues("Date"))
                        .singleElement()
                        .matches(date -> date.matches("\\w{3}, \\d\\d \\w{3} \\d{4} \\d\\d:\\d\\d:\\d\\d GMT"))
                        .satisfies(date -> assertThat(RFC_1123_DATE_TIME.parse(date, Instant::from))
                                .isBetween(before, Instant.now())));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /products; GET, HEAD, OPTIONS, POST
            /products/7; DELETE, GET, HEAD, OPTIONS, PATCH, PUT
            /products/export; GET, HEAD, OPTIONS
            /products/import; OPTIONS, POST
            /stock/7/movements; GET, HEAD, OPTIONS
            /dictionaries/sizes/entries/s; DELETE, OPTIONS, PUT
            """)
    void optionsListsTheMethodsOfEveryResourceAtThePath(String path, String allowed) {
        Api.anonymous().options(path).then().statusCode(204).header("Allow", allowed);
    }

    @ParameterizedTest
    @CsvSource({"/nothing", "/products/7/nothing", "/dictionaries/sizes/entries", "/admin"})
    void optionsFindsNothingWhereThereIsNothing(String path) {
        assertProblem(Api.anonymous().options(path), 404);
    }
}
