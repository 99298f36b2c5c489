package cacheguard.redis;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.NAMED;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.support.Call;
import cacheguard.support.ServiceProcess;
import cacheguard.support.redis.SecuredNode;
import java.util.List;
import java.util.UUID;

/** Shows that instances really work with their Redis, since they would answer just as well without it. */
final class RedisInUse {

    private RedisInUse() {}

    /** Waits until each instance is subscribed and finds in L2 what its neighbour loaded. */
    static void await(List<ServiceProcess> instances, List<SecuredNode> servers) {
        for (int i = 0; i < instances.size(); i++) {
            ServiceProcess loader = instances.get(i);
            ServiceProcess reader = instances.get((i + 1) % instances.size());
            eventually("a copy passes through L2").until(() -> passesThroughL2(loader, reader));
            eventually("the broadcast is up")
                    .until(() -> reader.api().metric(Service.NAME + "_sync_broadcast_up") == 1);
        }
        eventually("each instance has one subscription")
                .until(() -> servers.stream().mapToInt(RedisInUse::subscribers).sum() == instances.size());
        eventually("operators can inspect Redis").untilAsserted(() -> assertInspectable(instances.get(0)));
        assertThat(servers).extracting(SecuredNode::refusals).containsOnly("");
        assertThat(instances).allSatisfy(instance -> assertThat(instance.log()).doesNotContain(SecuredNode.SECRET));
    }

    private static boolean passesThroughL2(ServiceProcess loader, ServiceProcess reader) {
        String key = UUID.randomUUID().toString();
        NAMED.create(key, "Shared").sendTo(loader);
        Call read = Call.get(NAMED.path(key));
        return read.sendTo(loader).succeeded()
                && read.sendTo(reader).cacheStatus().endsWith("detail=l2");
    }

    private static void assertInspectable(ServiceProcess instance) {
        assertThat(Call.get("/admin/checklist").sendTo(instance).body())
                .containsPattern("redis-dangerous-commands-denied[^}]*\"pass\"");
        // Once for each sentinel, so that a silent one cannot be passed by luck.
        for (int i = 0; i < 3; i++) {
            assertThat(Call.get("/admin/caches/" + NAMED.name() + "/big-keys")
                            .sendTo(instance)
                            .json()
                            .findValues("key"))
                    .isNotEmpty();
        }
    }

    private static int subscribers(SecuredNode server) {
        return server.command("PUBSUB", "CHANNELS", Service.NAME + ":*:positions")
                .lines()
                .filter(channel -> !channel.isBlank())
                .map(channel -> server.command("PUBSUB", "NUMSUB", channel)
                        .lines()
                        .toList()
                        .get(1))
                .mapToInt(Integer::parseInt)
                .sum();
    }
}
