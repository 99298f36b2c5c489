package shop.catalog.product.search.index;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** An instance is ready once it has built its index. It stays so if that breaks, since it can do all but list. */
@Readiness
@Singleton
record IndexBuiltCheck(ProductIndex index) implements HealthCheck {

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("product index built")
                .status(index.everBuilt())
                .withData("state", index.state().label())
                .build();
    }
}
