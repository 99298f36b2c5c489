package cacheguard.support;

import cacheguard.Service;
import java.nio.file.Files;
import java.nio.file.Path;

/** A server's working directory, removed on close or when the JVM ends. */
public final class ScratchDirectory implements AutoCloseable {

    private final Path path;
    private final LastWill removal;

    public ScratchDirectory(String name) {
        path = Unchecked.get(() -> Files.createTempDirectory(Service.NAME + "-" + name + "-"));
        // The second try covers a server that was still writing when the JVM died.
        removal = new LastWill("rm -rf \"$1\" || { sleep 1; rm -rf \"$1\"; }", path.toString());
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        removal.execute();
    }
}
