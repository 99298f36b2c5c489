package shop.catalog.product.search.index;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Time;
import cacheguard.ops.diagnosis.Finding;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexDiagnosisTest {

    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final IndexRefusals refusals = new IndexRefusals(meters);
    private final IndexStall stall = new IndexStall();
    private IndexState state = IndexState.READY;
    private int lag;
    private int seconds;
    private final IndexDiagnosis diagnosis = new IndexDiagnosis(meters, stall, new Time() {
        @Override
        public long nanos() {
            return TimeUnit.SECONDS.toNanos(seconds);
        }
    });

    @BeforeEach
    void registerGauges() {
        Gauge.builder("catalog.index.lag", () -> lag).register(meters);
        Gauge.builder("catalog.index.size", () -> 4096).register(meters);
        for (IndexState each : IndexState.values()) {
            Gauge.builder("catalog.index.state", () -> state == each ? 1 : 0)
                    .tag("state", each.label())
                    .register(meters);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            BROKEN, 0, 4096 bytes, false
            STARTING, 30, starting for 30 s, false
            CATCHING_UP, 5, behind for 5 s, true
            READY, 5, behind for 5 s, true
            """)
    void tellsWhatTheIndexCannotDo(IndexState now, int behind, String evidence, boolean absorbed) {
        state = now;
        lag = behind;

        assertThat(diagnosis.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.evidence()).singleElement().asString().contains(evidence);
            assertThat(finding.absorbed()).isEqualTo(absorbed);
        });
    }

    @Test
    void aLastingFailureOfTheDatabaseIsNamedUntilItEnds() {
        lag = 5;
        stall.note(new SQLException("permission denied for table stock"));

        assertThat(diagnosis.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.evidence()).singleElement().asString().endsWith("permission denied for table stock");
            assertThat(finding.absorbed()).isFalse();
        });
        stall.end();
        assertThat(diagnosis.findings()).singleElement().matches(Finding::absorbed);
    }

    @Test
    void aShortCatchUpIsHealthy() {
        state = IndexState.CATCHING_UP;
        lag = 4;

        assertThat(diagnosis.findings()).isEmpty();
    }

    @Test
    void refusalsCountForTenSeconds() {
        diagnosis.tick();
        for (int i = 0; i < 20; i++) {
            assertThat(diagnosis.findings()).isEmpty();
            assertThat(refusals.busy()).isNotNull();
        }
        assertThat(diagnosis.findings())
                .flatMap(Finding::evidence)
                .singleElement()
                .asString()
                .startsWith("20 lists");

        for (seconds = 1; seconds <= 11; seconds++) {
            diagnosis.tick();
        }
        assertThat(diagnosis.findings()).isEmpty();
    }
}
