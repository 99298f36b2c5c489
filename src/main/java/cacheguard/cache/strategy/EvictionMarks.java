package cacheguard.cache.strategy;

import com.google.common.primitives.Ints;
import io.vertx.redis.client.Request;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A table in Redis that says, in one small read, which of a domain's keys have not been evicted since an earlier read.
 * Each eviction writes a new random mark into its key's slot. Keys that share a slot cost each other a read.
 */
record EvictionMarks(ByteBuffer table) {

    private static final int SLOTS = 512;

    static final EvictionMarks UNKNOWN = new EvictionMarks(ByteBuffer.allocate(SLOTS * Integer.BYTES));

    /** Adds the arguments that have the script give these keys a new mark. */
    static Request renewing(List<String> keys, Request script) {
        script.arg(Ints.toByteArray(ThreadLocalRandom.current().nextInt())).arg(SLOTS);
        keys.stream().mapToInt(EvictionMarks::slot).distinct().forEach(script::arg);
        return script;
    }

    int markOf(String key) {
        return table.getInt(slot(key) * Integer.BYTES);
    }

    /** Java defines the hash of a string, so every instance finds the same slot. */
    private static int slot(String key) {
        return Math.floorMod(key.hashCode(), SLOTS);
    }
}
