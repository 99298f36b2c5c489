package cacheguard.support;

import io.restassured.specification.RequestSpecification;

/** Requests to the application under {@code @QuarkusTest} or {@code @QuarkusIntegrationTest}. */
public final class Api {

    private static final Endpoint SHARED = Endpoint.onFreePorts();

    private Api() {}

    /** For metrics, health and full addresses. */
    public static Endpoint endpoint() {
        return SHARED;
    }

    public static RequestSpecification anonymous() {
        return SHARED.anonymous();
    }

    public static RequestSpecification admin() {
        return SHARED.admin();
    }

    public static RequestSpecification as(String subject, String... roles) {
        return SHARED.as(subject, roles);
    }
}
