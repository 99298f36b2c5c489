package cacheguard.consistency.history;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.DOMAINS;
import static cacheguard.tested.Tested.SERVICE;
import static com.google.common.collect.Sets.difference;

import cacheguard.support.Loops;
import cacheguard.support.ServiceProcess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Writes and reads a few hot keys through all instances at once, while a test causes faults. It fails on a read older
 * than a write that was answered before the read began, be it a read by key or a list, and on any marked answer or failed
 * request that the test has not excused.
 *
 * <pre>{@code
 * try (HistoryChecker checker = HistoryChecker.started(stack.instances())) {
 *     redis.stop();
 *     checker.run();
 * }
 * }</pre>
 *
 * <p>{@code -Dhistory.reads=N} makes each {@link #run()} last for at least N reads.
 */
public final class HistoryChecker implements AutoCloseable {

    private static final int READS_PER_RUN = Integer.getInteger("history.reads", 500);
    private static final int KEYS_PER_DOMAIN = 2;
    private static final int READERS_PER_INSTANCE = 2;
    private static final AtomicLong READS_IN_ALL = new AtomicLong();

    private final Referee referee = new Referee();
    private final Loops readers = new Loops();
    private final List<Target> targets;
    private final List<HotKey> keys = new ArrayList<>();
    private Loops writers = new Loops();

    private HistoryChecker(
            List<ServiceProcess> instances, List<? extends CheckedDomain> domains, List<ListedDomain> listed) {
        targets = instances.stream().map(Target::new).toList();
        for (int i = 0; i < KEYS_PER_DOMAIN; i++) {
            domains.forEach(domain -> keys.add(HotKey.readByKey(domain, referee, this::anyTarget)));
        }
        listed.forEach(domain -> keys.add(HotKey.readInLists(domain, referee, this::anyTarget)));
    }

    /** Checks every domain and list of the tested service. */
    public static HistoryChecker started(List<ServiceProcess> instances) {
        return started(instances, DOMAINS, SERVICE.listed());
    }

    public static HistoryChecker started(List<ServiceProcess> instances, List<? extends CheckedDomain> domains) {
        return started(instances, domains, List.of());
    }

    /** Returns once traffic flows through every instance. */
    public static HistoryChecker started(
            List<ServiceProcess> instances, List<? extends CheckedDomain> domains, List<ListedDomain> listed) {
        listed.stream()
                .flatMap(domain -> domain.preparation().stream())
                .forEach(call -> eventually(call.toString())
                        .until(() -> call.sendTo(instances.get(0)).succeeded()));
        HistoryChecker checker = new HistoryChecker(instances, domains, listed);
        try {
            // The first requests to a cold JVM on a busy machine may time out, and lists may be behind the last test.
            checker.excusing(Set.of(Symptom.FAILURE, Symptom.CATCHING_UP), instances, checker::startTraffic);
        } catch (RuntimeException | AssertionError e) {
            checker.stopTraffic();
            throw e;
        }
        return checker;
    }

    /** Lets the traffic go on until every hot key has been through a whole life and enough has been read. */
    public void run() {
        awaitWrites(HotKey.WRITES_PER_LIFE);
        runReads();
    }

    /** The same for a time in which nothing can be written. */
    public void runReads() {
        long goal = referee.reads() + READS_PER_RUN;
        for (long done; (done = referee.reads()) < goal; ) {
            long before = done;
            runUntil("reads are answered", () -> referee.reads() > before);
        }
    }

    /** Lets the traffic go on until the condition holds, failing at the first violation. */
    public void runUntil(String what, BooleanSupplier condition) {
        eventually(what).until(() -> {
            referee.assertNoViolation();
            readers.assertNoFailure();
            writers.assertNoFailure();
            return condition.getAsBoolean();
        });
    }

    /** Runs a fault and its repair. These instances may show these symptoms until they have recovered, unaided. */
    public void excusing(Set<Symptom> symptoms, List<ServiceProcess> instances, Runnable faultAndRepair) {
        List<Target> excused = instances.stream().map(this::target).toList();
        excused.forEach(target -> target.excuse(symptoms));
        if (symptoms.contains(Symptom.SILENCE)) {
            // After this, no writer is still on its way to them.
            awaitWrites(2);
        }
        faultAndRepair.run();
        excused.forEach(target -> target.excuse(difference(symptoms, Set.of(Symptom.SILENCE))));
        runUntil("the instances have recovered", () -> excused.stream().allMatch(Target::recovered));
        excused.forEach(target -> target.excuse(Set.of()));
    }

    /** Begins a read of every hot key now, for an instance on which the readers already hang. */
    public CompletableFuture<Void> beginReads(ServiceProcess instance) {
        return CompletableFuture.allOf(keys.stream()
                .map(key ->
                        CompletableFuture.runAsync(() -> key.read(target(instance)), task -> new Thread(task).start()))
                .toArray(CompletableFuture[]::new));
    }

    /**
     * Takes a backup, writes on, and restores it, after which reads must give the values of the backup. The restore
     * returns once the instances are bound to know of it. Nothing is written afterwards, since keys may be reused.
     */
    public void rollBack(Runnable backup, Runnable restore) {
        writers.close();
        Map<KeyHistory, String> backedUp = new HashMap<>();
        histories().forEach(history -> backedUp.put(history, history.latest()));
        backup.run();

        startWriters();
        awaitWrites(2);
        writers.close();

        histories().forEach(history -> history.begin(backedUp.getOrDefault(history, KeyHistory.ABSENT)));
        targets.forEach(target -> target.excuse(Set.of(Symptom.FAILURE, Symptom.STALE, Symptom.CATCHING_UP)));
        restore.run();
        histories().forEach(KeyHistory::answer);
        targets.forEach(target -> target.excuse(Set.of(Symptom.FAILURE, Symptom.CATCHING_UP)));
        runReads();
        runUntil("lists have caught up", this::listsAreCurrent);
    }

    public long staleReads() {
        return referee.staleReads();
    }

    /** Stops the traffic, prints the counts and fails on any violation. */
    @Override
    public void close() {
        stopTraffic();
        System.out.printf("History: %s; %d reads in all so far%n", referee, READS_IN_ALL.addAndGet(referee.reads()));
        referee.assertNoViolation();
    }

    private void startTraffic() {
        startWriters();
        for (int i = 0; i < READERS_PER_INSTANCE; i++) {
            targets.forEach(target -> readers.repeat(() -> any(keys).read(target)));
        }
    }

    private void startWriters() {
        writers = new Loops();
        keys.forEach(key -> writers.repeat(key::write));
    }

    private void stopTraffic() {
        try (readers) {
            writers.close();
        }
    }

    private void awaitWrites(int count) {
        Map<HotKey, Long> goals = new HashMap<>();
        keys.stream().filter(key -> !key.rests()).forEach(key -> goals.put(key, key.answeredWrites() + count));
        runUntil(
                "writes are answered",
                () -> goals.keySet().stream().allMatch(key -> key.answeredWrites() >= goals.get(key)));
    }

    /** Reads every key on every instance, and returns whether no list was marked meanwhile. */
    private boolean listsAreCurrent() {
        long marked = referee.markedLists();
        targets.forEach(target -> keys.forEach(key -> key.read(target)));
        return referee.markedLists() == marked;
    }

    private Stream<KeyHistory> histories() {
        return keys.stream().flatMap(key -> key.histories().stream());
    }

    private Target target(ServiceProcess instance) {
        return targets.stream()
                .filter(target -> target.instance() == instance)
                .findFirst()
                .orElseThrow();
    }

    private Target anyTarget() {
        return any(targets.stream()
                .filter(target -> !target.excuses().contains(Symptom.SILENCE))
                .toList());
    }

    static <T> T any(List<T> choices) {
        return choices.get(ThreadLocalRandom.current().nextInt(choices.size()));
    }
}
