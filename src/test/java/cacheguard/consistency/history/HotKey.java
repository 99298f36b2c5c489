package cacheguard.consistency.history;

import cacheguard.support.Call;
import cacheguard.support.Reply;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * One writer's key, which is created, updated, deleted and created again, each time through any instance. After a write
 * with no answer the writer moves on to a new key, and the old one is still read.
 */
final class HotKey {

    /** A create, three updates and a delete. */
    static final int WRITES_PER_LIFE = 5;

    /** How long a late list is watched after it has to show a write. */
    private static final Duration WATCH = Duration.ofMillis(300);

    private final CheckedWrites domain;
    private final BiConsumer<Target, KeyHistory> reader;
    private final Duration lateness;
    private final Referee referee;
    private final Supplier<Target> anyTarget;

    /** The current key, then the one before it. */
    private volatile List<KeyHistory> histories = List.of();

    private volatile long answeredWrites;
    private String name = newName();
    private int step;
    private long restsUntil = System.nanoTime();

    static HotKey readByKey(CheckedDomain domain, Referee referee, Supplier<Target> anyTarget) {
        return new HotKey(
                domain, (target, history) -> referee.read(target, domain, history), Duration.ZERO, referee, anyTarget);
    }

    static HotKey readInLists(ListedDomain domain, Referee referee, Supplier<Target> anyTarget) {
        BiConsumer<Target, KeyHistory> reader = (target, history) ->
                referee.list(target, HistoryChecker.any(domain.listings()), domain.lateness(), history);
        return new HotKey(domain, reader, domain.lateness(), referee, anyTarget);
    }

    private HotKey(
            CheckedWrites domain,
            BiConsumer<Target, KeyHistory> reader,
            Duration lateness,
            Referee referee,
            Supplier<Target> anyTarget) {
        this.domain = domain;
        this.reader = reader;
        this.lateness = lateness;
        this.referee = referee;
        this.anyTarget = anyTarget;
    }

    /** Makes the next write, and reads it back at once, which is when an instance is most likely behind. */
    void write() {
        if (System.nanoTime() - restsUntil < 0) {
            LockSupport.parkNanos(WATCH.toNanos() / 10);
            return;
        }
        String value = "value " + UUID.randomUUID();
        if (step == 0 ? create(value) : change(value)) {
            step = (step + 1) % WRITES_PER_LIFE;
            answeredWrites++;
            reader.accept(anyTarget.get(), histories.get(0));
            if (rests() && step > 1) {
                restsUntil = System.nanoTime() + lateness.plus(WATCH).toNanos();
            }
        } else {
            name = newName();
            step = 0;
        }
    }

    void read(Target target) {
        histories.forEach(history -> reader.accept(target, history));
    }

    /** If its lists may be late, the writer rests after each change. Otherwise any value would always be allowed. */
    boolean rests() {
        return !lateness.isZero();
    }

    List<KeyHistory> histories() {
        return histories;
    }

    long answeredWrites() {
        return answeredWrites;
    }

    private boolean create(String value) {
        Call create = domain.create(name, value);
        if (!histories.isEmpty() && histories.get(0).key().equals(name)) {
            return record(create, value);
        }
        Call.get(domain.path(domain.likelyKey(name))).sendTo(anyTarget.get().instance());
        Reply reply = referee.write(anyTarget.get(), create);
        if (reply.succeeded()) {
            KeyHistory created = new KeyHistory(domain.createdKey(name, reply.json()));
            created.begin(value);
            created.answer();
            histories = histories.isEmpty() ? List.of(created) : List.of(created, histories.get(0));
        }
        return reply.succeeded();
    }

    private boolean change(String value) {
        String key = histories.get(0).key();
        return step == WRITES_PER_LIFE - 1
                ? record(domain.delete(key), KeyHistory.ABSENT)
                : record(domain.update(key, value), value);
    }

    private boolean record(Call write, String value) {
        KeyHistory history = histories.get(0);
        history.begin(value);
        boolean answered = referee.write(anyTarget.get(), write).succeeded();
        if (answered) {
            history.answer();
        }
        return answered;
    }

    private static String newName() {
        return "hot-" + UUID.randomUUID();
    }
}
