package cacheguard.cache.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.cache.Document;
import com.google.common.base.Strings;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * A copy as Redis holds it: the stamp in 19 digits for Lua to compare, the end of freshness, the JSON (none for a null
 * marker), and a checksum. The checksum covers the Redis key too, so another key's value is as unreadable as garbage.
 */
public final class CopyCodec {

    private static final int STAMP_DIGITS = 19;
    private static final int HEADER = STAMP_DIGITS + Long.BYTES;

    private CopyCodec() {}

    public static byte[] encode(String redisKey, Copy copy) {
        byte[] json = copy.document() == null ? new byte[0] : copy.document().json();
        ByteBuffer value = ByteBuffer.allocate(HEADER + json.length + Integer.BYTES)
                .put(Strings.padStart(Long.toString(copy.stamp()), STAMP_DIGITS, '0')
                        .getBytes(US_ASCII))
                .putLong(copy.freshUntil())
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
        Document document = end == HEADER ? null : new Document(Arrays.copyOfRange(value, HEADER, end));
        long stamp = Long.parseLong(new String(value, 0, STAMP_DIGITS, US_ASCII));
        return Optional.of(new Copy(document, stamp, fields.getLong(STAMP_DIGITS)));
    }

    private static int checksum(String redisKey, byte[] value) {
        CRC32C crc = new CRC32C();
        crc.update(redisKey.getBytes(UTF_8));
        crc.update(value, 0, value.length - Integer.BYTES);
        return (int) crc.getValue();
    }
}
