package shop.catalog.http;

import static cacheguard.support.Problems.assertProblem;

import cacheguard.ops.Operators;
import cacheguard.support.Api;
import cacheguard.support.Credentials;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.jwt.util.KeyUtils;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import shop.catalog.Roles;

@QuarkusTest
class AuthenticationApiTest {

    private static final String PROTECTED = "/users?ids=nobody";

    @Test
    void theRoleOrTheAdminTokenOpensACall() {
        Api.as("someone", Roles.USER_ADMIN)
                .get(PROTECTED)
                .then()
                .statusCode(200)
                .header("Cache-Control", "private, no-store");
        Api.admin().get(PROTECTED).then().statusCode(200);
        assertProblem(Api.as("someone", Operators.ROLE).get(PROTECTED), 403);
        assertProblem(Api.anonymous().get(PROTECTED), 401).header("WWW-Authenticate", "Bearer");
    }

    @Test
    void aSpoiltTokenIsRefusedWhereOneIsNeededAndIgnoredElsewhere() throws GeneralSecurityException {
        List<String> spoilt = List.of(
                "nonsense",
                Credentials.ADMIN_TOKEN + "x",
                Credentials.ADMIN_TOKEN.substring(1),
                Credentials.sign(Credentials.claims("someone", Roles.USER_ADMIN).issuer("https://other.example")),
                Credentials.sign(Credentials.claims("someone", Roles.USER_ADMIN)
                        .issuedAt(1)
                        .expiresAt(2)),
                Credentials.claims("someone", Roles.USER_ADMIN)
                        .sign(KeyUtils.generateKeyPair(2048).getPrivate()));
        for (String token : spoilt) {
            assertProblem(Api.endpoint().bearer(token).get(PROTECTED), 401);
            // Stock is in no process's memory, so this read has to name its client.
            Api.endpoint()
                    .bearer(token)
                    .get("/stock?ids=" + ownProduct())
                    .then()
                    .statusCode(200);
        }
    }

    @Test
    void aUserNameDoesNotStandInForTheSubject() {
        String token = Credentials.sign(Credentials.claims("subject-1").upn("subject-2"));

        assertProblem(Api.endpoint().bearer(token).get("/users/subject-2"), 403);
        assertProblem(Api.endpoint().bearer(token).get("/users/subject-1"), 404);
    }

    private static long ownProduct() {
        return Api.admin()
                .body(Map.of("sku", UUID.randomUUID(), "name", "Mug", "price", 5, "currency", "EUR"))
                .post("/products")
                .jsonPath()
                .getLong("id");
    }
}
