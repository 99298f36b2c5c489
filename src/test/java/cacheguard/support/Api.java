package cacheguard.support;

import com.google.common.base.Suppliers;
import io.restassured.specification.RequestSpecification;

/**
 * Requests to the application under {@code @QuarkusTest} or {@code @QuarkusIntegrationTest}. Each is checked, with its
 * answer, against the application's OpenAPI document.
 */
public final class Api {

    private static final Endpoint SHARED = Endpoint.onFreePorts();
    private static final ContractFilter CHECK = new ContractFilter(Suppliers.memoize(() -> Contract.servedBy(SHARED)));

    private Api() {}

    /** For metrics, health and full addresses. */
    public static Endpoint endpoint() {
        return SHARED;
    }

    public static Contract contract() {
        return CHECK.contract().get();
    }

    public static RequestSpecification anonymous() {
        return SHARED.anonymous().filter(CHECK);
    }

    public static RequestSpecification admin() {
        return SHARED.admin().filter(CHECK);
    }

    public static RequestSpecification as(String subject, String... roles) {
        return SHARED.as(subject, roles).filter(CHECK);
    }
}
