package cacheguard.cache;

import com.google.common.hash.Hashing;
import java.util.HexFormat;
import java.util.List;

/** A value as the JSON bytes that a response carries, so that a hit serialises nothing. */
public final class Document {

    /** A larger value is fetched and preloaded a few at a time. */
    public static final int LARGE = 16 * 1024;

    private final byte[] json;
    private final long fingerprint;
    private final List<Dependency> dependencies;

    public Document(byte[] json) {
        this(json, List.of());
    }

    /** Takes over the array, which nobody may change afterwards. */
    public Document(byte[] json, List<Dependency> dependencies) {
        this.json = json;
        this.dependencies = dependencies;
        this.fingerprint = Hashing.farmHashFingerprint64().hashBytes(json).asLong();
    }

    /** Returns the shared array, not a copy. */
    public byte[] json() {
        return json;
    }

    public List<Dependency> dependencies() {
        return dependencies;
    }

    /** Returns a quoted fingerprint of the bytes, which is the same on every instance. */
    public String tag() {
        // Spelling it out costs a hit less than fetching a stored string from memory would.
        return "\"" + HexFormat.of().toHexDigits(fingerprint) + "\"";
    }
}
