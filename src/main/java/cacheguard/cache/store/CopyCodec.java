package cacheguard.cache.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import cacheguard.cache.Dependency;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * A copy as Redis holds it: the stamp in 19 digits for Lua to compare, the end of freshness, the dependencies, the JSON
 * (none for a null marker), and a checksum. The checksum covers the Redis key too, so another key's value is as
 * unreadable as garbage.
 */
public final class CopyCodec {

    private static final int STAMP_DIGITS = 19;
    private static final int HEADER = STAMP_DIGITS + Long.BYTES + Integer.BYTES;

    /** Follows each domain and key among the dependencies. No text in PostgreSQL can hold it. */
    private static final String END = "\0";

    private CopyCodec() {}

    public static byte[] encode(String redisKey, Copy copy) {
        byte[] json = copy.document() == null ? new byte[0] : copy.document().json();
        byte[] dependencies = copy.dependencies().stream()
                .map(on -> on.domain() + END + on.key() + END)
                .collect(joining())
                .getBytes(UTF_8);
        ByteBuffer value = ByteBuffer.allocate(HEADER + dependencies.length + json.length + Integer.BYTES)
                .put(Strings.padStart(Long.toString(copy.stamp()), STAMP_DIGITS, '0')
                        .getBytes(US_ASCII))
                .putLong(copy.freshUntil())
                .putInt(dependencies.length)
                .put(dependencies)
                .put(json);
        return value.putInt(checksum(redisKey, value.array())).array();
    }

    /** Returns nothing for a value that {@link #encode} did not write for this key. */
    public static Optional<Copy> decode(String redisKey, byte[] value) {
        int end = value.length - Integer.BYTES;
        ByteBuffer fields = ByteBuffer.wrap(value);
        if (end < HEADER || fields.getInt(end) != checksum(redisKey, value)) {
            return Optional.empty();
        }
        int start = HEADER + fields.getInt(HEADER - Integer.BYTES);
        List<Dependency> dependencies =
                start == HEADER ? List.of() : dependencies(new String(value, HEADER, start - HEADER - 1, UTF_8));
        Document document = start == end ? null : new Document(Arrays.copyOfRange(value, start, end), dependencies);
        long stamp = Long.parseLong(new String(value, 0, STAMP_DIGITS, US_ASCII));
        return Optional.of(new Copy(document, stamp, fields.getLong(STAMP_DIGITS), Source.L2));
    }

    private static List<Dependency> dependencies(String names) {
        return Lists.partition(Splitter.on(END).splitToList(names), 2).stream()
                .map(pair -> new Dependency(pair.get(0), pair.get(1)))
                .toList();
    }

    private static int checksum(String redisKey, byte[] value) {
        CRC32C crc = new CRC32C();
        crc.update(redisKey.getBytes(UTF_8));
        crc.update(value, 0, value.length - Integer.BYTES);
        return (int) crc.getValue();
    }
}
