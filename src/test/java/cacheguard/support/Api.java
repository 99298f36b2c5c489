package cacheguard.support;

import com.google.common.base.Suppliers;
import io.restassured.specification.RequestSpecification;

/**
 * Requests to the application under {@code @QuarkusTest} or {@code @QuarkusIntegrationTest}. Each is checked, with its
 * answer, against the application's OpenAPI document.
 */
public final class Api {

    private static final Endpoint UNCHECKED = Endpoint.onFreePorts();
    private static final ContractFilter CHECK =
            new ContractFilter(Suppliers.memoize(() -> Contract.servedBy(UNCHECKED)));
    private static final Endpoint SHARED = UNCHECKED.checkedBy(CHECK);

    private Api() {}

    public static Endpoint endpoint() {
        return SHARED;
    }

    /** For a call that the document leaves out on purpose. */
    public static Endpoint unchecked() {
        return UNCHECKED;
    }

    public static Contract contract() {
        return CHECK.contract().get();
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
