package cacheguard.ops.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.metrics.Tally;
import cacheguard.cache.metrics.Window;
import cacheguard.cache.policy.Defence;
import cacheguard.cache.policy.Protocol;
import cacheguard.ops.diagnosis.ServerWatch.Servers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RulesTest {

    private static final Duration SLOW = Duration.ofMillis(400);
    private static final Servers WELL = new Servers(false, 0, false, Duration.ZERO, 0, Duration.ofMillis(3));
    private static final Servers SLOW_DATABASE = new Servers(false, 0, false, Duration.ZERO, 0, SLOW);
    private static final Servers NO_REDIS = new Servers(true, 12, false, Duration.ZERO, 0, Duration.ZERO);
    private static final Servers NOTHING_LEFT = new Servers(true, 12, true, SLOW, 900, Duration.ZERO);

    /** One second each. */
    private static final Activity CALM = hits(5000).plus(spreadMisses(100)).plus(absent(100, 1));

    private record Settings(int minRate, int hotKeyLoads, Duration slowDatabase) implements DiagnosisConfig {}

    private final Rules rules = new Rules(new Settings(20, 3, Duration.ofMillis(150)));

    @Test
    void idleAndOrdinaryTrafficAreHealthy() {
        assertThat(diagnose(WELL, Activity.NONE)).isEmpty();
        assertThat(diagnose(WELL, CALM)).isEmpty();
        assertThat(diagnose(WELL, absent(5, 5).plus(spreadMisses(5)))).isEmpty();
    }

    @Test
    void absentKeysArePenetrationWhetherOrNotTheyGetThrough() {
        assertThat(diagnose(WELL, CALM.plus(absent(9000, 9)))).containsExactly("PENETRATION absorbed");
        assertThat(diagnose(SLOW_DATABASE, CALM.plus(absent(9000, 9000)))).containsExactly("PENETRATION");
    }

    @Test
    void aSmallAttackCountsOnceItReachesTheDatabase() {
        assertThat(diagnose(WELL, CALM.plus(absent(100, 100)))).containsExactly("PENETRATION");
    }

    @Test
    void oneKeyIsABreakdownAndNoAvalanche() {
        assertThat(diagnose(WELL, CALM.plus(hotMisses(4000, 200)))).containsExactly("BREAKDOWN");
        assertThat(diagnose(WELL, CALM.plus(hotMisses(4000, 1)))).containsExactly("BREAKDOWN absorbed");
    }

    @Test
    void aFewReadersSharingALoadAreRoutine() {
        assertThat(diagnose(WELL, CALM.plus(hotMisses(30, 1)))).isEmpty();
    }

    @Test
    void aWaveOfOneSecondIsAnAvalanche() {
        List<Activity> slices = new ArrayList<>(Collections.nCopies(9, CALM));
        slices.add(hits(2000).plus(spreadMisses(3000)));

        assertThat(rules.findings(List.of(new CacheSymptoms("things", Protocol.STAMPED, List.of(), slices)), WELL))
                .extracting(Finding::verdict)
                .containsExactly(Verdict.AVALANCHE);
    }

    @Test
    void backgroundRefreshesAbsorbAMassExpiry() {
        Activity refreshes = new Activity(
                Tally.EMPTY, Tally.EMPTY, Tally.EMPTY, Tally.EMPTY, 0, Map.of(CacheEvent.REFRESHES, 3000L));

        assertThat(diagnose(WELL, CALM.plus(refreshes))).containsExactly("AVALANCHE absorbed");
    }

    @Test
    void losingRedisIsAnAvalancheThatMemoryMayAbsorb() {
        assertThat(diagnose(NO_REDIS, CALM)).containsExactly("AVALANCHE absorbed");
        assertThat(diagnose(NO_REDIS, spreadMisses(3000))).containsExactly("AVALANCHE", "AVALANCHE");
    }

    @Test
    void aSlowDatabaseIsNotTheCacheEvenIfReadersPileUp() {
        assertThat(diagnose(SLOW_DATABASE, CALM)).containsExactly("NOT_CACHE");
        assertThat(diagnose(new Servers(false, 0, false, SLOW, 0, Duration.ZERO), CALM))
                .containsExactly("NOT_CACHE");
        assertThat(diagnose(SLOW_DATABASE, CALM.plus(hotMisses(4000, 1))))
                .containsExactly("NOT_CACHE", "BREAKDOWN absorbed");
    }

    @Test
    void withBothServersDownTheDatabaseComesFirst() {
        assertThat(diagnose(NOTHING_LEFT, CALM.plus(hotMisses(4000, 200))))
                .containsExactly("NOT_CACHE", "AVALANCHE absorbed");
    }

    @Test
    void failuresThatCoincideAreAllReported() {
        assertThat(diagnose(WELL, spreadMisses(3000).plus(hotMisses(4000, 200)).plus(absent(9000, 9000))))
                .containsExactly("AVALANCHE", "BREAKDOWN", "PENETRATION");
    }

    @Test
    void aShortLivedDomainMissesByDesign() {
        CacheSymptoms busy =
                steady(Protocol.SHORT_LIVED, List.of(), spreadMisses(3000).plus(hotMisses(4000, 200)));

        assertThat(rules.findings(List.of(busy), WELL)).isEmpty();
    }

    @Test
    void citesItsFiguresAndTheDefencesThatAreOff() {
        CacheSymptoms open = steady(
                Protocol.STAMPED,
                List.of(Defence.FILTER, Defence.JITTER),
                hits(100).plus(absent(900, 850)));

        Finding finding = rules.findings(List.of(open), WELL).get(0);

        assertThat(finding.evidence().toString()).contains("9000 of 10000 reads", "8500 loads");
        assertThat(finding.actions().get(0)).contains("/admin/caches/things/policy", "{\"filter\": null}");
    }

    private List<String> diagnose(Servers servers, Activity eachSecond) {
        return rules.findings(List.of(steady(Protocol.STAMPED, List.of(), eachSecond)), servers).stream()
                .map(finding -> finding.verdict() + (finding.absorbed() ? " absorbed" : ""))
                .toList();
    }

    private static CacheSymptoms steady(Protocol strategy, List<Defence> off, Activity eachSecond) {
        return new CacheSymptoms("things", strategy, off, Collections.nCopies(Window.SECONDS, eachSecond));
    }

    private static Activity hits(long reads) {
        return new Activity(spread(reads), Tally.EMPTY, Tally.EMPTY, Tally.EMPTY, 0, Map.of());
    }

    private static Activity spreadMisses(long reads) {
        return new Activity(spread(reads), Tally.EMPTY, spread(reads), spread(reads), reads, Map.of());
    }

    private static Activity hotMisses(long reads, long loads) {
        Tally misses = new Tally(reads, Map.of("hot", reads));
        return new Activity(misses, Tally.EMPTY, misses, new Tally(loads, Map.of("hot", loads)), reads, Map.of());
    }

    private static Activity absent(long reads, long emptyLoads) {
        return new Activity(
                Tally.EMPTY,
                spread(reads),
                Tally.EMPTY,
                spread(emptyLoads),
                0,
                Map.of(CacheEvent.EMPTY_LOADS, emptyLoads));
    }

    private static Tally spread(long total) {
        return new Tally(total, Map.of());
    }
}
