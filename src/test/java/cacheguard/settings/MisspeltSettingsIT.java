package cacheguard.settings;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class MisspeltSettingsIT {

    private static final String VARIABLE = Service.NAME.toUpperCase(Locale.ROOT) + "_";

    @Test
    void theServiceNamesEveryMistakeAndDoesNotStart() {
        try (PostgresServer postgres = PostgresServer.started();
                RedisServer redis = RedisServer.started();
                ServiceProcess service = new ServiceProcess(postgres.createDatabase(), redis.uri())
                        .with(VARIABLE + "ORIGIN_LAOD_TIMEOUT", "1s")
                        .with(VARIABLE + "SERVICE_HOST", "10.0.0.1")
                        .with("JAVA_TOOL_OPTIONS", "-D" + Service.NAME + ".sync.leese=1s")
                        .launch()) {
            eventually("the start fails").until(() -> !service.isRunning());

            assertThat(service.log())
                    .contains(VARIABLE + "ORIGIN_LAOD_TIMEOUT is no setting", VARIABLE + "ORIGIN_LOAD_TIMEOUT")
                    .contains(Service.NAME + ".sync.leese is no setting", Service.NAME + ".sync.lease")
                    .doesNotContain("SERVICE_HOST");
        }
    }
}
