package cacheguard.cache.penetration;

import cacheguard.cache.coherence.Change;
import cacheguard.cache.coherence.ChangeIndex;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A table and its change log, in which a test decides what happens in the middle of a scan. */
final class FakeTable extends KeyScanner {

    static final String DOMAIN = "probe";

    private final ChangeIndex index;

    private final Set<String> keys = new LinkedHashSet<>();
    private final List<Change> log = new ArrayList<>();
    private Runnable duringScan = () -> {};
    private int scans;

    /** As large as real positions, which Lua prints rounded. */
    private long position = 1_798_844_895_123_456L;

    FakeTable(ChangeIndex index) {
        super(null);
        this.index = index;
        index.follow(DOMAIN);
    }

    void insert(String key) {
        keys.add(key);
        log(DOMAIN, key, true);
    }

    void deleteAll() {
        keys.clear();
    }

    /** Inserts keys as a large transaction does, which the log does not name. */
    void insertUnnamed(String prefix, int count) {
        IntStream.range(0, count).forEach(i -> keys.add(prefix + i));
        log(DOMAIN, null, true);
    }

    void log(String domain, String key, boolean adds) {
        Change change = new Change(++position, domain, key, adds);
        log.add(change);
        index.apply(List.of(change));
    }

    /** The step runs once, after the scan has taken its snapshot. */
    void duringNextScan(Runnable step) {
        duringScan = step;
    }

    ChangeIndex index() {
        return index;
    }

    List<String> keys() {
        return List.copyOf(keys);
    }

    int scans() {
        return scans;
    }

    @Override
    long count(String domain) {
        return keys.size();
    }

    @Override
    void forEach(String domain, Consumer<String> action) {
        List<String> snapshot = keys();
        Runnable step = duringScan;
        duringScan = () -> {};
        scans++;
        step.run();
        snapshot.forEach(action);
    }

    @Override
    List<Change> changesAfter(long after) {
        return log.stream().filter(change -> change.position() > after).toList();
    }
}
