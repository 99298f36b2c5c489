package cacheguard.cache.strategy;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cacheguard.redis.KeyScript;
import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A table in Redis that says, in one small read, which of a domain's keys have not been evicted since an earlier read.
 * Each eviction writes a new random mark into its key's slot. Keys that share a slot cost each other a read.
 */
final class EvictionMarks {

    private static final int SLOTS = 512;
    private static final int BYTES = SLOTS * Integer.BYTES;

    /** As {@link KeyScript#EVICT} begins it. */
    static final EvictionMarks BLANK = new EvictionMarks("0".repeat(BYTES).getBytes(US_ASCII));

    private final ByteBuffer table;

    private EvictionMarks(byte[] table) {
        this.table = ByteBuffer.wrap(table);
    }

    static EvictionMarks of(Optional<byte[]> stored) {
        return stored.filter(table -> table.length == BYTES)
                .map(EvictionMarks::new)
                .orElse(BLANK);
    }

    /** The arguments of {@link KeyScript#EVICT}. */
    static List<byte[]> newMark(String key) {
        byte[] mark = Ints.toByteArray(ThreadLocalRandom.current().nextInt());
        return List.of(KeyScript.digits(offset(key)), mark, KeyScript.digits(BYTES));
    }

    int markOf(String key) {
        return table.getInt(offset(key));
    }

    /** Java defines the hash of a string, so every instance finds the same slot. */
    private static int offset(String key) {
        return Math.floorMod(key.hashCode(), SLOTS) * Integer.BYTES;
    }
}
