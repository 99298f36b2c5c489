package cacheguard.cache;

import com.google.common.hash.Hashing;
import java.util.HexFormat;

/** A value as the JSON bytes that a response carries, so that a hit serialises nothing. */
public final class Document {

    private final byte[] json;
    private final long fingerprint;

    /** Takes over the array, which nobody may change afterwards. */
    public Document(byte[] json) {
        this.json = json;
        this.fingerprint = Hashing.farmHashFingerprint64().hashBytes(json).asLong();
    }

    /** Returns the shared array, not a copy. */
    public byte[] json() {
        return json;
    }

    /** Returns a quoted fingerprint of the bytes, which is the same on every instance. */
    public String tag() {
        // Spelling it out costs a hit less than fetching a stored string from memory would.
        return "\"" + HexFormat.of().toHexDigits(fingerprint) + "\"";
    }
}
