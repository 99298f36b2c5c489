package cacheguard.consistency.history;

import cacheguard.support.Call;
import cacheguard.support.Reply;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * One writer's key, which is created, updated, deleted and created again, each time through any instance. After a write
 * with no answer the writer moves on to a new key, and the old one is still read.
 */
final class HotKey {

    /** A create, three updates and a delete. */
    static final int WRITES_PER_LIFE = 5;

    private final CheckedDomain domain;
    private final Referee referee;
    private final Supplier<Target> anyTarget;

    /** The current key, then the one before it. */
    private volatile List<KeyHistory> histories = List.of();

    private volatile long answeredWrites;
    private String name = newName();
    private int step;

    HotKey(CheckedDomain domain, Referee referee, Supplier<Target> anyTarget) {
        this.domain = domain;
        this.referee = referee;
        this.anyTarget = anyTarget;
    }

    /** Makes the next write, and reads it back at once, which is when an instance is most likely behind. */
    void write() {
        String value = "value " + UUID.randomUUID();
        if (step == 0 ? create(value) : change(value)) {
            step = (step + 1) % WRITES_PER_LIFE;
            answeredWrites++;
            referee.read(anyTarget.get(), domain, histories.get(0));
        } else {
            name = newName();
            step = 0;
        }
    }

    void read(Target target) {
        histories.forEach(history -> referee.read(target, domain, history));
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
