package shop.catalog.product;

import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static shop.catalog.product.Products.post;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ProductValidationApiTest {

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("sku", " "),
                arguments("sku", "x".repeat(256)),
                arguments("name", null),
                arguments("name", "a\0b"),
                arguments("price", null),
                arguments("price", -1),
                arguments("price", 1.005),
                arguments("price", 1e12),
                arguments("price", true),
                arguments("compareAtPrice", 0.001),
                arguments("currency", null),
                arguments("currency", "eur"),
                arguments("currency", "XAU"),
                arguments("category", "no-such-category"),
                arguments("description", "x".repeat(65_536)),
                arguments("attributes", Collections.singletonMap("size", null)),
                arguments("attributes", Map.of("size", List.of("M"))),
                arguments("tags", Collections.singletonList(null)),
                arguments("tags", Collections.nCopies(251, "sale")),
                arguments("images", List.of("javascript:alert(1)")),
                arguments("colour", "blue"));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("faults")
    void aFaultIsRefusedByName(String field, Object value) {
        post(field, value).statusCode(400).body(containsString(field));
    }

    @ParameterizedTest
    @CsvSource({"JPY, 1500.00, 1500", "KWD, 1.5, 1.500", "EUR, 0, 0.00", "USD, 1E+3, 1000.00", "USD, 0E-9, 0.00"})
    void aPriceHasItsCurrencysDecimals(String currency, BigDecimal sent, String shown) {
        post("currency", currency, "price", sent).statusCode(201).body(containsString("\"price\":" + shown + ","));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1E+999999999", "1E-999999999"})
    void anAbsurdExponentIsRefusedWithoutBeingExpanded(BigDecimal price) {
        post("price", price).statusCode(400).body(containsString("price"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[]"})
    void aBodyMustBeAnObject(String body) {
        Api.admin().body(body).post("/products").then().statusCode(400);
        Products.patch(Products.create(), body).statusCode(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "0", "01", "abc", "9223372036854775808"})
    void anIdMustBeAPositiveNumber(String id) {
        Api.anonymous().get("/products/{id}", id).then().statusCode(400);
        Api.admin().delete("/products/{id}", id).then().statusCode(400);
    }

    @Test
    void theLongestValuesFitEveryIndex() {
        Random random = new Random(1);

        post(
                        "sku",
                        han(random, 255),
                        "name",
                        han(random, 500),
                        "brand",
                        han(random, 255),
                        "group",
                        han(random, 255),
                        "description",
                        han(random, 65_535),
                        "tags",
                        List.of(han(random, 255)))
                .statusCode(201);
        post("name", "\uFDFA".repeat(500), "description", "x".repeat(65_535)).statusCode(201);
    }

    /** Random text does not compress. */
    private static String han(Random random, int length) {
        return new String(random.ints(length, 0x4e00, 0x9fa0).toArray(), 0, length);
    }
}
