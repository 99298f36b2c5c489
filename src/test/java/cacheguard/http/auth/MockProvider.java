package cacheguard.http.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.support.Ports;
import cacheguard.support.Unchecked;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.smallrye.jwt.build.JwtClaimsBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;

/** An identity provider on loopback, which serves its keys at every path and asks that they be kept for a day. */
final class MockProvider implements AutoCloseable {

    private static final Map<String, RsaJsonWebKey> KEYS = new ConcurrentHashMap<>();

    private final HttpServer server = Unchecked.get(() -> HttpServer.create(new InetSocketAddress(Ports.HOST, 0), 0));
    private final AtomicInteger fetches = new AtomicInteger();
    private volatile int status = 503;
    private volatile String body = "";
    private volatile Runnable beforeAnswer = () -> {};

    MockProvider() {
        server.createContext("/", this::serve);
        server.start();
    }

    static String sign(String keyId, JwtClaimsBuilder claims) {
        return claims.jws().keyId(keyId).sign(key(keyId).getPrivateKey());
    }

    String origin() {
        return "http://" + Ports.HOST + ":" + server.getAddress().getPort();
    }

    void publish(String... keyIds) {
        answer(200, new JsonWebKeySet(Stream.of(keyIds).map(MockProvider::key).toArray(JsonWebKey[]::new)).toJson());
    }

    void answer(int status, String body) {
        this.status = status;
        this.body = body;
    }

    void beforeAnswer(Runnable action) {
        beforeAnswer = action;
    }

    int fetches() {
        return fetches.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        fetches.incrementAndGet();
        byte[] bytes = body.getBytes(UTF_8);
        beforeAnswer.run();
        try (exchange) {
            exchange.getResponseHeaders().add("Cache-Control", "max-age=86400");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(bytes);
        }
    }

    private static RsaJsonWebKey key(String id) {
        return KEYS.computeIfAbsent(id, absent -> {
            RsaJsonWebKey key = Unchecked.get(() -> RsaJwkGenerator.generateJwk(2048));
            key.setKeyId(id);
            key.setUse("sig");
            return key;
        });
    }
}
