package cacheguard.ops.instances;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import cacheguard.cache.metrics.Tally;
import cacheguard.ops.diagnosis.Finding;
import cacheguard.ops.diagnosis.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SurveyTest {

    private static final long NOW = 1_800_000_000;
    private static final String CACHE = "books";

    @Test
    void likeFindingsAreOneAndTheHarmfulOneOfAnotherInstanceComesFirst() {
        InstanceReport own = report(Map.of(), flood(true, "here"));
        InstanceReport second = report(Map.of(), flood(true, "there"));
        InstanceReport third = report(Map.of(), flood(false, "leaking"));

        assertThat(survey(own, second, third).diagnosis().findings())
                .extracting(Diagnosis.SharedFinding::instances, Diagnosis.SharedFinding::evidence)
                .containsExactly(
                        tuple(List.of(third.instance()), List.of("leaking")),
                        tuple(List.of(own.instance(), second.instance()), List.of("here")));
    }

    @Test
    void theInstancesSecondsAreAddedUpAndOneThatNotAllHaveReportedIsLeftOut() {
        Survey survey = survey(
                report(Map.of(NOW - 2, hits(1), NOW - 1, hits(2), NOW, hits(100))), report(Map.of(NOW - 1, hits(5))));

        assertThat(survey.seconds(CACHE)).hasSize(120).endsWith(Counts.NONE, hits(1), hits(7));
    }

    @Test
    void aPauseLosesNoReadAndShowsNoSpike() {
        ReadHistory history = new ReadHistory(NOW);
        history.record(NOW + 1, hits(10));
        history.record(NOW + 1, hits(12));
        history.record(NOW + 4, hits(41));

        assertThat(history.seconds())
                .isEqualTo(Map.of(NOW + 1, hits(10), NOW + 2, hits(10), NOW + 3, hits(10), NOW + 4, hits(11)));

        history.record(NOW + 1000, hits(41));
        assertThat(history.seconds()).isEmpty();
    }

    @Test
    void longKeysNeitherSwellAReportNorHideShortOnes() {
        String fitting = "a".repeat(InstanceReport.CHARACTERS_IN_A_LIST - 10);
        Tally reads = new Tally(6, Map.of(fitting, 3L, "b".repeat(11), 2L, "c", 1L));

        assertThat(InstanceReport.top(reads, 50)).containsExactly(fitting, "c");
    }

    private static Survey survey(InstanceReport... reports) {
        return new Survey(List.of(reports), List.of(), List.of(), Instant.ofEpochSecond(NOW));
    }

    private static InstanceReport report(Map<Long, Counts> seconds, Finding... findings) {
        return new InstanceReport(
                UUID.randomUUID(),
                "host",
                Instant.EPOCH,
                true,
                true,
                List.of(findings),
                Map.of(),
                Map.of(),
                Map.of(CACHE, new InstanceReport.Figures(List.of(), seconds)));
    }

    private static Finding flood(boolean absorbed, String evidence) {
        return new Finding(Verdict.PENETRATION, CACHE, absorbed, List.of(evidence), List.of());
    }

    private static Counts hits(long count) {
        return new Counts(0, count, 0, 0, 0, 0, 0);
    }
}
