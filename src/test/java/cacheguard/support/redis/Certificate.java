package cacheguard.support.redis;

import cacheguard.support.ChildProcess;
import cacheguard.support.ScratchDirectory;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A self-signed certificate and its key, made by openssl and removed when the JVM ends. */
public record Certificate(String file, String key) {

    /** The name is written as openssl does: {@code IP:127.0.0.1} or {@code DNS:redis.example}. */
    public static Certificate issuedFor(String name) {
        String directory = new ScratchDirectory("tls").path().toString();
        Certificate made = new Certificate(directory + "/certificate.pem", directory + "/key.pem");
        String fixed = "openssl req -x509 -nodes -days 1 -subj /CN=test -newkey rsa:2048 -addext subjectAltName=";
        List<String> command = Stream.concat(
                        Stream.of((fixed + name).split(" ")), Stream.of("-out", made.file, "-keyout", made.key))
                .toList();
        ChildProcess.run(command, Map.of());
        return made;
    }
}
