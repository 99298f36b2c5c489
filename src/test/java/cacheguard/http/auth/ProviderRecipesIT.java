package cacheguard.http.auth;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.notNullValue;

import cacheguard.Service;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Unchecked;
import io.restassured.response.Response;
import io.smallrye.jwt.build.Jwt;
import io.smallrye.jwt.build.JwtClaimsBuilder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Starts the service with each recipe of {@code docs/tokens.md}. Only the host of the keys is changed, to a mock's. */
class ProviderRecipesIT {

    private static final Map<String, String> BLANKS = Map.of(
            "host", "login.example",
            "realm", "shop",
            "domain", "shop.auth0.example",
            "api-identifier", "https://api.example",
            "tenant-id", "7d1c5a52-0b7e-4c55-9a43-3f0e8f6b2a11",
            "application-id", "c2b9e0a4-61d8-4f3b-8c27-95a1d4e7f003",
            "region", "eu-west-1",
            "pool-id", "eu-west-1_Ab12Cd34E",
            "app-client-id", "4k7q2m9v1t8r5n3p6s0w2x4y6z");

    /** The claims of each provider's access tokens, with {@code %s} for a role. */
    private enum Provider {
        KEYCLOAK("Keycloak", """
                {"iss": "https://login.example/realms/shop", "aud": ["SERVICE", "account"], "typ": "Bearer",
                 "sub": "0b6f3c1e-52aa-4d0c-b1f4-7e9d2c8a6f35", "azp": "back-office", "preferred_username": "ada",
                 "realm_access": {"roles": ["default-roles-shop", "offline_access", "%s"]},
                 "resource_access": {"account": {"roles": ["view-profile"]}}, "scope": "openid profile email"}"""),
        AUTH0("Auth0", """
                {"iss": "https://shop.auth0.example/", "sub": "auth0|65f1c2d3e4a5b6c7d8e9f001", "azp": "Zk3Lq9",
                 "aud": ["https://api.example", "https://shop.auth0.example/userinfo"], "scope": "openid profile",
                 "permissions": ["%s"]}"""),
        ENTRA("Entra", """
                {"iss": "https://login.microsoftonline.com/7d1c5a52-0b7e-4c55-9a43-3f0e8f6b2a11/v2.0", "ver": "2.0",
                 "aud": "c2b9e0a4-61d8-4f3b-8c27-95a1d4e7f003", "tid": "7d1c5a52-0b7e-4c55-9a43-3f0e8f6b2a11",
                 "sub": "Xq3v_9LmTz0aB7cD1eF5gH8iJ2kN4oP6rS-uVwYy0Zs", "nbf": 1700000000, "scp": "access_as_user",
                 "preferred_username": "ada@shop.example", "roles": ["%s"]}"""),
        COGNITO("Cognito", """
                {"iss": "https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_Ab12Cd34E", "token_use": "access",
                 "client_id": "4k7q2m9v1t8r5n3p6s0w2x4y6z", "sub": "92d5a4f4-30c1-70e2-5b8a-6c1f0d3e7a94",
                 "scope": "aws.cognito.signin.user.admin", "username": "ada", "cognito:groups": ["%s"]}""");

        private final String heading;
        private final String claims;

        Provider(String heading, String claims) {
            this.heading = heading;
            this.claims = claims.replace("SERVICE", Service.NAME);
        }

        JwtClaimsBuilder token(String role) {
            return Jwt.claimsJson(claims.formatted(role));
        }
    }

    private static final Map<Provider, ServiceProcess> SERVICES = new EnumMap<>(Provider.class);
    private static final MockProvider KEYS = new MockProvider();
    private static PostgresServer postgres;
    private static RedisServer redis;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        Database database = postgres.createDatabase();
        KEYS.publish("old");
        for (Provider provider : Provider.values()) {
            SERVICES.put(
                    provider,
                    withRecipe(provider, new ServiceProcess(database, redis.uri()))
                            .launch());
        }
        SERVICES.values().forEach(ServiceProcess::awaitReady);
        for (Provider provider : Provider.values()) {
            eventually("the first keys are in")
                    .until(() ->
                            call(provider, "old", provider.token("operator")).statusCode() != 503);
        }
    }

    @AfterAll
    static void stop() {
        SERVICES.values().forEach(ServiceProcess::close);
        KEYS.close();
        redis.close();
        postgres.close();
    }

    @ParameterizedTest
    @EnumSource
    void theRecipeGivesRolesAndAdmitsNoOtherServicesToken(Provider provider) {
        String audience = provider == Provider.COGNITO ? "client_id" : "aud";
        Instant now = Instant.now();

        call(provider, "old", provider.token("operator")).then().statusCode(200);
        assertProblem(call(provider, "old", provider.token("shopper")), 403);
        assertRefused(
                call(provider, "old", provider.token("operator").claim(audience, "other")),
                "The token is meant for another audience.");
        assertRefused(
                call(provider, "old", provider.token("operator").issuer("https://other.example/\"\r\nX: y")),
                "The token is from another issuer.");
        assertRefused(
                call(provider, "old", provider.token("operator").issuedAt(1).expiresAt(now.minusSeconds(6))),
                "The token has expired.");
    }

    @Test
    void aDirectoryGroupIsNoRole() {
        JwtClaimsBuilder token = Provider.ENTRA.token("").remove("roles").claim("groups", List.of("operator"));

        assertProblem(call(Provider.ENTRA, "old", token), 403);
    }

    @Test
    void anIdTokenIsNoAccessToken() {
        JwtClaimsBuilder token = Provider.COGNITO
                .token("operator")
                .remove("client_id")
                .audience(BLANKS.get("app-client-id"))
                .claim("token_use", "id");

        assertProblem(call(Provider.COGNITO, "old", token), 401);
    }

    @Test
    void tokensOutliveAnOutageAndFollowANewKey() {
        Provider provider = Provider.KEYCLOAK;
        KEYS.answer(500, "");
        try {
            assertProblem(call(provider, "new", provider.token("operator")), 503)
                    .header("Retry-After", notNullValue());
            call(provider, "old", provider.token("operator")).then().statusCode(200);
            assertThat(SERVICES.get(provider).log()).contains("Cannot fetch the keys at " + KEYS.origin());
        } finally {
            KEYS.publish("old");
        }
        eventually("the provider is back")
                .until(() -> call(provider, "new", provider.token("operator")).statusCode() == 401);

        KEYS.publish("old", "new");
        call(provider, "new", provider.token("operator")).then().statusCode(200);
    }

    private static ServiceProcess withRecipe(Provider provider, ServiceProcess service) {
        String page = Unchecked.get(() -> Files.readString(Path.of("docs/tokens.md")));
        String recipe = page.split("### " + provider.heading + "\n")[1].split("```(sh)?\n")[1];
        Stream.of("publickey", "issuer", "audiences").forEach(name -> service.without("mp.jwt.verify." + name));
        Pattern.compile("<(.+?)>")
                .matcher(recipe)
                .replaceAll(blank -> BLANKS.get(blank.group(1)))
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(setting -> service.with(
                        setting[0],
                        setting[0].endsWith("_LOCATION")
                                ? KEYS.origin() + URI.create(setting[1]).getPath()
                                : setting[1]));
        return service.shipped();
    }

    /** An operator's call that needs no database. */
    private static Response call(Provider provider, String key, JwtClaimsBuilder claims) {
        return SERVICES.get(provider)
                .api()
                .bearer(MockProvider.sign(key, claims))
                .get("/admin/clients");
    }

    private static void assertRefused(Response response, String cause) {
        assertProblem(response, 401)
                .header("WWW-Authenticate", "Bearer error=\"invalid_token\", error_description=\"" + cause + '"');
    }
}
