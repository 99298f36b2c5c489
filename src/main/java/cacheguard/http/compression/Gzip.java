package cacheguard.http.compression;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** One gzip stream in memory, at the fastest level. It holds native memory until its last part, or until it is collected. */
final class Gzip {

    private final ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    private final GZIPOutputStream stream;

    Gzip() {
        try {
            stream = new GZIPOutputStream(compressed, 8192, true) {
                {
                    def.setLevel(Deflater.BEST_SPEED);
                }
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the bytes to send for this part, from which the client can read all of it. */
    byte[] add(byte[] part, boolean last) {
        try {
            stream.write(part);
            if (last) {
                stream.close();
            } else {
                stream.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = compressed.toByteArray();
        compressed.reset();
        return bytes;
    }
}
