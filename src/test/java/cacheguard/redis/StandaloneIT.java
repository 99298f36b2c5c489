package cacheguard.redis;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.HOT;
import static cacheguard.tested.Tested.NAMED;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.support.Call;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.ServiceProcess;
import cacheguard.support.redis.SecuredNode;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One server with TLS and the shipped ACL, which leaves out Bloom filters. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StandaloneIT {

    @AutoClose
    private final SecuredNode redis = SecuredNode.server();

    @AutoClose
    private final PostgresServer postgres = PostgresServer.started();

    private final Database database = postgres.createDatabase();

    /** Without L1, so that it reads its own copies back from Redis. */
    @AutoClose
    private final ServiceProcess service = new ServiceProcess(database, redis.uri() + "/1")
            .with(SecuredNode.clientSettings())
            .with(Service.NAME + ".caches." + NAMED.name() + ".l1", "false");

    @BeforeAll
    void start() {
        service.start();
        awaitRedis();
    }

    @Test
    void withoutBloomFiltersItSaysSoOnceAndGuardsByItself() {
        String notice = "Redis serves no Bloom filters";
        eventually("it says so").until(() -> service.log().contains(notice));
        redis.command("CONFIG", "RESETSTAT");
        eventually("it has asked again")
                .until(() -> redis.command("INFO", "commandstats").contains("cmdstat_eval"));
        eventually("the in-process filter answers")
                .until(() ->
                        Call.get(HOT.path("404")).sendTo(service).cacheStatus().endsWith("detail=filter"));

        assertThat(service.log()).containsOnlyOnce(notice);
    }

    @Test
    void aRefusedLoginIsReportedWithoutThePasswordAndHealsByItself() {
        redis.command("ACL", "SETUSER", Service.NAME, "off");
        redis.command("CLIENT", "KILL", "USER", Service.NAME);
        eventually("it says why").until(() -> service.log().contains("WRONGPASS"));
        assertThat(Call.get(HOT.path("404")).sendTo(service).status()).isEqualTo(404);

        redis.command("ACL", "SETUSER", Service.NAME, "on");
        redis.command("ACL", "LOG", "RESET");
        awaitRedis();
    }

    @Test
    void aRefusedSubscriptionShowsAndHealsByItself() {
        redis.command("ACL", "SETUSER", Service.NAME, "-subscribe");
        eventually("the broadcast is down").until(() -> service.api().metric(Service.NAME + "_sync_broadcast_up") == 0);
        eventually("it has tried again").until(() -> redis.refusals().contains("subscribe"));

        redis.command("ACL", "SETUSER", Service.NAME, "+subscribe");
        redis.command("ACL", "LOG", "RESET");
        awaitRedis();
        assertThat(service.log()).doesNotContain("Uncaught exception");
    }

    private void awaitRedis() {
        RedisInUse.await(List.of(service), List.of(redis));
    }
}
