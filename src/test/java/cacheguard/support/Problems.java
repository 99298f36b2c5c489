package cacheguard.support;

import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.notNullValue;

import io.restassured.response.ValidatableResponse;

/** Checks of the one shape that every error has. */
public final class Problems {

    private Problems() {}

    public static ValidatableResponse assertProblem(io.restassured.response.Response response, int status) {
        return response.then()
                .statusCode(status)
                .contentType("application/problem+json")
                .header("Cache-Control", notNullValue())
                .body("status", equalTo(status))
                .body("title", notNullValue())
                .body("detail", notNullValue());
    }

    public static void assertInvalid(io.restassured.response.Response response, String field, String cause) {
        assertProblem(response, 400)
                .body("errors[0].field", equalTo(field))
                .body("errors[0].cause", containsString(cause));
    }
}
