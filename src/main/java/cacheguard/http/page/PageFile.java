package cacheguard.http.page;

import com.google.common.hash.Hashing;
import io.quarkus.runtime.annotations.RegisterResources;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file of the folder {@code page} on the class path. */
@RegisterResources(globs = "page/**")
public record PageFile(Buffer content, String mediaType, String tag) {

    static final String INDEX = "/page/index.html";

    /** With no dot in a folder's name, no path leads out of the folder, and each file has one spelling. */
    private static final Pattern PATH = Pattern.compile("/page/(?:[a-z-]+/)?[a-z-]+\\.([a-z]+)");

    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    /** Whether the path has the form of one of the page's, which no other route has. */
    public static boolean mayBeAt(String path) {
        return path.equals("/") || PATH.matcher(path).matches();
    }

    /** Returns null if the page has no such file. */
    static @Nullable PageFile read(String path) {
        Matcher name = PATH.matcher(path);
        String mediaType = name.matches() ? MEDIA_TYPES.get(name.group(1)) : null;
        if (mediaType == null) {
            return null;
        }
        try (InputStream stream = PageFile.class.getResourceAsStream(path)) {
            if (stream == null) {
                return null;
            }
            byte[] bytes = stream.readAllBytes();
            String tag = "\"" + Hashing.farmHashFingerprint64().hashBytes(bytes) + "\"";
            return new PageFile(Buffer.buffer(bytes), mediaType, tag);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
