package cacheguard.ops.instances;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import cacheguard.cache.metrics.Tally;
import cacheguard.cache.metrics.Window;
import cacheguard.ops.audit.AuditEntry;
import cacheguard.ops.diagnosis.Finding;
import cacheguard.ops.diagnosis.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The figures of all instances at one moment, added up.
 *
 * @param reports the first is this instance's own
 */
public record Survey(
        List<InstanceReport> reports, List<Diagnosis.Instance> missing, List<AuditEntry> changes, Instant now) {

    private static final Duration RECENT = Duration.ofMinutes(15);

    /** How many instances the figures cover. */
    public int instances() {
        return reports.size();
    }

    /** Whether that is all of them. */
    public boolean complete() {
        return missing.isEmpty();
    }

    public Diagnosis diagnosis() {
        List<Diagnosis.SharedFinding> findings = findings();
        return new Diagnosis(
                findings.isEmpty() ? Verdict.HEALTHY : findings.get(0).verdict(),
                findings,
                changes.stream()
                        .filter(entry -> entry.at().isAfter(now.minus(RECENT)))
                        .toList(),
                Window.SECONDS,
                reports.get(0).instance(),
                complete(),
                Stream.concat(reports.stream().map(Diagnosis.Instance::of), missing.stream())
                        .sorted(Comparator.comparing(Diagnosis.Instance::id))
                        .toList());
    }

    /** The most read first. */
    public List<HotKey> hotKeys(String cache) {
        return reports.stream()
                .flatMap(report -> report.cache(cache).hotKeys().stream())
                .collect(toMap(HotKey::key, key -> key, HotKey::plus))
                .values()
                .stream()
                .sorted(Comparator.comparingDouble(HotKey::readsPerSecond)
                        .reversed()
                        .thenComparing(HotKey::key))
                .limit(HotKey.RANKED)
                .toList();
    }

    /** The reads of the last 10 seconds that got a 404, by address. */
    public Tally notFound() {
        return sum(InstanceReport::notFound);
    }

    /** The reads of the last 10 seconds that reached the database and found nothing, by client. */
    public Tally emptyLoads() {
        return sum(InstanceReport::emptyLoads);
    }

    /** The end of the last second that every instance has had the time to report. */
    public Instant until() {
        return Instant.ofEpochSecond(now.getEpochSecond() - 1);
    }

    /** The seconds up to {@link #until}, the oldest first. */
    public List<Counts> seconds(String cache) {
        long last = until().getEpochSecond();
        return LongStream.rangeClosed(last - ReadHistory.SHOWN + 1, last)
                .mapToObj(second -> reports.stream()
                        .map(report -> report.cache(cache).seconds().getOrDefault(second, Counts.NONE))
                        .reduce(Counts.NONE, Counts::plus))
                .toList();
    }

    /** Findings that differ only in their evidence are one. */
    private List<Diagnosis.SharedFinding> findings() {
        Map<Finding, Finding> first = new LinkedHashMap<>();
        Map<Finding, List<UUID>> instances = new HashMap<>();
        for (InstanceReport report : reports) {
            for (Finding finding : report.findings()) {
                Finding kind = new Finding(
                        finding.verdict(), finding.cache(), finding.absorbed(), List.of(), finding.actions());
                instances
                        .computeIfAbsent(first.computeIfAbsent(kind, unseen -> finding), unseen -> new ArrayList<>())
                        .add(report.instance());
            }
        }
        return first.values().stream()
                .sorted(Finding.WORST_FIRST)
                .map(finding -> Diagnosis.SharedFinding.of(finding, requireNonNull(instances.get(finding))))
                .toList();
    }

    private Tally sum(Function<InstanceReport, Map<String, Long>> counts) {
        return reports.stream()
                .map(counts)
                .map(each -> new Tally(each.values().stream().reduce(0L, Long::sum), each))
                .reduce(Tally.EMPTY, Tally::plus);
    }
}
