package shop.catalog.deploy;

import cacheguard.support.ChildProcess;
import cacheguard.support.Endpoint;
import cacheguard.support.Ports;
import cacheguard.support.ScratchDirectory;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real nginx with the files of {@code nginx/}, in which only addresses and paths are replaced. */
final class Nginx implements AutoCloseable {

    private final ScratchDirectory directory = new ScratchDirectory("nginx");
    private final Endpoint endpoint = new Endpoint(Ports.free(), 0, List.of());
    private final ChildProcess process;

    Nginx(ServiceProcess first, ServiceProcess second, String edgeCacheFile) {
        String home = directory.path() + "/";
        Unchecked.run(() -> {
            Files.writeString(Path.of(home, "edge-cache.conf"), read(edgeCacheFile));
            Files.writeString(
                    Path.of(home, "nginx.conf"),
                    read("nginx.conf")
                            .replace("listen 8080", "listen " + address(endpoint))
                            .replace("catalog-1:8080", address(first.api()))
                            .replace("catalog-2:8080", address(second.api())));
        });
        process = new ChildProcess(
                "nginx-" + endpoint.httpPort(),
                List.of(
                        "scripts/lib/unprivileged",
                        home,
                        "nginx",
                        "-e",
                        "stderr",
                        "-c",
                        home + "nginx.conf",
                        "-g",
                        "daemon off;"),
                Map.of());
        process.awaitReady(() -> endpoint.anonymous().get("/dictionaries").statusCode() == 200);
    }

    Endpoint api() {
        return endpoint;
    }

    @Override
    public void close() {
        process.stop("TERM");
        directory.close();
    }

    private String read(String file) {
        return Unchecked.get(() -> Files.readString(Path.of("nginx", file))).replace("/tmp/", directory.path() + "/");
    }

    private static String address(Endpoint endpoint) {
        return Ports.HOST + ":" + endpoint.httpPort();
    }
}
