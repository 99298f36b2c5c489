package shop.catalog.product.search.index;

import cacheguard.Service;
import cacheguard.async.Time;
import cacheguard.cache.metrics.Window;
import cacheguard.ops.diagnosis.DiagnosisRule;
import cacheguard.ops.diagnosis.Finding;
import cacheguard.ops.diagnosis.Verdict;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Tells the diagnosis when the index is broken, behind or overloaded. It reads the meters that the dashboard shows. */
@Singleton
class IndexDiagnosis implements DiagnosisRule {

    private static final String METER = Service.NAME + ".index.";
    private static final int LAG_SECONDS = 5;
    private static final int REFUSALS = 20;

    private final Window<Long> refusedSoFar = new Window<>();
    private final MeterRegistry meters;
    private final IndexStall stall;
    private final Time time;

    IndexDiagnosis(MeterRegistry meters, IndexStall stall, Time time) {
        this.meters = meters;
        this.stall = stall;
        this.time = time;
    }

    @Override
    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        long lag = (long) meters.get(METER + "lag").gauge().value();
        String stalledBy = stall.cause();
        if (is(IndexState.BROKEN)) {
            findings.add(finding(
                    false,
                    "The product index is broken, and lists are refused. Its files take %d bytes."
                            .formatted((long) meters.get(METER + "size").gauge().value()),
                    "Read the cause in the log, and see that its folder has room. It is built again by itself."));
        } else if (lag >= LAG_SECONDS && stalledBy != null) {
            findings.add(finding(
                    false,
                    "The product index is %d s behind, and cannot read from the database: %s".formatted(lag, stalledBy),
                    "Remove that cause. The index then catches up by itself."));
        } else if (lag >= LAG_SECONDS) {
            findings.add(finding(
                    !is(IndexState.STARTING),
                    "The product index has been %s for %d s."
                            .formatted(is(IndexState.STARTING) ? "starting" : "behind", lag),
                    "Let it finish. A restart would begin from nothing."));
        }
        long refused = recentlyRefused();
        if (refused >= REFUSALS) {
            findings.add(finding(
                    false,
                    refused + " lists were refused, because too many were waiting for the product index.",
                    "Block the client that floods it, or add instances."));
        }
        return findings;
    }

    @Scheduled(every = "1s", delayed = "1s")
    void tick() {
        recentlyRefused();
    }

    private synchronized long recentlyRefused() {
        long total = (long)
                meters.get(METER + "refusals").tag("reason", "busy").counter().count();
        return total - refusedSoFar.add(time.nanos(), total).get(0);
    }

    private boolean is(IndexState state) {
        return meters.get(METER + "state").tag("state", state.label()).gauge().value() > 0;
    }

    private static Finding finding(boolean absorbed, String evidence, String action) {
        return new Finding(Verdict.INDEX, null, absorbed, List.of(evidence), List.of(action));
    }
}
