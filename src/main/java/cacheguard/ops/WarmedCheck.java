package cacheguard.ops;

import cacheguard.cache.runtime.CacheAdmin;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Ready means started and warmed. It asks neither server: their outage would unready every instance at once. */
@Readiness
@Singleton
record WarmedCheck(CacheAdmin caches) implements HealthCheck {

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("caches warmed")
                .status(caches.warmed())
                .build();
    }
}
