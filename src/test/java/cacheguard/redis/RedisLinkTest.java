package cacheguard.redis;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.Service;
import cacheguard.async.EventLoop;
import cacheguard.support.Ports;
import cacheguard.support.RedisServer;
import cacheguard.support.redis.Certificate;
import cacheguard.support.redis.SecuredNode;
import com.google.common.base.Throwables;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Vertx;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RedisLinkTest {

    private static final Request WRITE =
            Request.cmd(Command.SET).arg(Service.NAME + ":key").arg("value");

    @Inject
    Vertx vertx;

    @Inject
    EventLoop loop;

    @Test
    void aServerThatRefusesWritesIsLeftAloneUntilItTakesThem() {
        try (RedisServer server = RedisServer.started("--min-replicas-to-write", "1");
                TestLink test = open(new RedisOptions().setConnectionString(server.uri()))) {
            RedisLink link = test.link();
            eventually("the breaker opens").until(() -> {
                link.tell(WRITE);
                return !link.available();
            });
            server.command("CONFIG", "RESETSTAT");
            eventually("probes are refused").until(() -> server.info("total_error_replies") >= 3);
            assertThat(link.available()).isFalse();

            server.command("CONFIG", "SET", "min-replicas-to-write", "0");
            eventually("the breaker closes").until(link::available);
            assertThat(link.send(WRITE).join()).hasToString("OK");
        }
    }

    @Test
    void aFailureNamesTheNodeButNotItsPassword() {
        String unreachable = Integer.toString(Ports.free());
        try (RedisServer server = RedisServer.started(
                "--cluster-enabled",
                "yes",
                "--cluster-port",
                "" + Ports.free(),
                "--cluster-announce-port",
                unreachable)) {
            server.command("CLUSTER", "ADDSLOTSRANGE", "0", "16383");
            server.command("ACL", "SETUSER", Service.NAME, "on", ">" + SecuredNode.SECRET, "+@all");
            String uri = server.uri().replace("://", "://" + Service.NAME + ":" + SecuredNode.SECRET + "@");
            try (TestLink test =
                    open(new RedisOptions().setType(RedisClientType.CLUSTER).setConnectionString(uri))) {
                assertThatThrownBy(test.link().send(WRITE)::join)
                        .satisfies(failure -> assertThat(Throwables.getStackTraceAsString(failure))
                                .contains("redis://" + Ports.HOST + ":" + unreachable)
                                .doesNotContain(SecuredNode.SECRET));
            }
        }
    }

    @Test
    void aTrustedCertificateForAnotherHostIsRefused() {
        Certificate other = Certificate.issuedFor("DNS:redis.example");
        try (SecuredNode server =
                SecuredNode.server("--tls-cert-file=" + other.file(), "--tls-key-file=" + other.key())) {
            RedisOptions options = new RedisOptions().setConnectionString(server.uri());
            options.getNetClientOptions().setSsl(true).setTrustOptions(new PemTrustOptions().addCertPath(other.file()));
            try (TestLink test = open(options)) {
                assertThatThrownBy(test.link().send(WRITE)::join).hasMessageContaining("No subject alternative names");
            }
        }
    }

    private TestLink open(RedisOptions options) {
        return new TestLink(vertx, loop, options, Service.NAME);
    }
}
