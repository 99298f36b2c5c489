package cacheguard.support.redis;

import static cacheguard.support.Eventually.eventually;

import cacheguard.support.Ports;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A cluster of three primaries, each with a replica. */
public final class RedisCluster implements RedisDeployment {

    private static final int PRIMARIES = 3;

    private final List<SecuredNode> nodes =
            Stream.generate(RedisCluster::node).limit(2 * PRIMARIES).toList();

    public RedisCluster() {
        Stream<String> create = Stream.of("--cluster-yes", "--cluster-replicas", "1", "--cluster", "create");
        nodes.get(0)
                .command(Stream.concat(create, nodes.stream().map(SecuredNode::address))
                        .toArray(String[]::new));
        eventually("every replica is in step")
                .until(() -> nodes.stream().filter(SecuredNode::isSyncedReplica).count() == PRIMARIES);
        awaitHealthy();
    }

    @Override
    public String uri() {
        return SecuredNode.uris(nodes);
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>(SecuredNode.clientSettings());
        settings.put("quarkus.redis.client-type", "cluster");
        return settings;
    }

    /** In the order in which a service is given them. */
    @Override
    public List<SecuredNode> servers() {
        return nodes.stream().filter(node -> node.process().isRunning()).toList();
    }

    public List<SecuredNode> primaries() {
        return servers().stream().filter(SecuredNode::isPrimary).toList();
    }

    /** Whether three running primaries serve every slot. */
    public boolean healthy() {
        return primaries().size() == PRIMARIES
                && servers().stream()
                        .allMatch(node -> node.command("CLUSTER", "INFO").contains("cluster_state:ok"));
    }

    /** Moves the slot of a hash tag to another primary. The step runs before its keys move, and again after. */
    public void migrateSlot(String hashTag, Runnable meanwhile) {
        awaitHealthy();
        List<SecuredNode> primaries = primaries();
        String slot = primaries.get(0).command("CLUSTER", "KEYSLOT", hashTag);
        SecuredNode from = eventually("a key has the hash tag " + hashTag)
                .until(
                        () -> primaries.stream()
                                .filter(node -> !keys(node, slot).isEmpty())
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        SecuredNode to = primaries.get((primaries.indexOf(from) + 1) % PRIMARIES);
        to.command("CLUSTER", "SETSLOT", slot, "IMPORTING", id(from));
        from.command("CLUSTER", "SETSLOT", slot, "MIGRATING", id(to));
        meanwhile.run();
        for (List<String> keys; !(keys = keys(from, slot)).isEmpty(); ) {
            Stream<String> migrate = Stream.of(
                    "MIGRATE", Ports.HOST, to.port(), "", "0", "60000", "REPLACE", "AUTH", SecuredNode.ADMIN_PASSWORD);
            from.command(Stream.concat(migrate, Stream.concat(Stream.of("KEYS"), keys.stream()))
                    .toArray(String[]::new));
        }
        meanwhile.run();
        Stream.of(to, from).forEach(node -> node.command("CLUSTER", "SETSLOT", slot, "NODE", id(to)));
    }

    @Override
    public void close() {
        nodes.forEach(SecuredNode::close);
    }

    private void awaitHealthy() {
        eventually("the cluster serves every slot").until(this::healthy);
    }

    private static SecuredNode node() {
        return SecuredNode.server(
                "--cluster-enabled=yes",
                "--cluster-port=" + Ports.free(),
                "--tls-cluster=yes",
                "--cluster-node-timeout=3000",
                "--cluster-replica-validity-factor=0");
    }

    private static List<String> keys(SecuredNode node, String slot) {
        return node.command("CLUSTER", "GETKEYSINSLOT", slot, "100").lines().toList();
    }

    private static String id(SecuredNode node) {
        return node.command("CLUSTER", "MYID");
    }
}
