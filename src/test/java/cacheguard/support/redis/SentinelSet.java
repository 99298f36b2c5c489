package cacheguard.support.redis;

import static cacheguard.support.Eventually.eventually;

import cacheguard.support.Ports;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A primary, its replica and three sentinels. It fails over when told to, and never because the machine is busy. */
public final class SentinelSet implements RedisDeployment {

    private static final String NAME = "primary";

    private final SecuredNode primary = SecuredNode.server();
    private final SecuredNode replica = SecuredNode.server();
    private final List<SecuredNode> sentinels =
            Stream.generate(SecuredNode::sentinel).limit(3).toList();

    public SentinelSet() {
        replica.command("REPLICAOF", Ports.HOST, primary.port());
        eventually("the replica is in step").until(replica::isSyncedReplica);
        sentinels.forEach(this::monitorFrom);
        eventually("every sentinel knows the replica")
                .until(() -> sentinels.stream()
                        .allMatch(sentinel ->
                                sentinel.command("SENTINEL", "REPLICAS", NAME).contains("master-link-status\nok")));
    }

    @Override
    public String uri() {
        return SecuredNode.uris(sentinels);
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>(SecuredNode.clientSettings());
        settings.put("quarkus.redis.client-type", "sentinel");
        settings.put("quarkus.redis.master-name", NAME);
        return settings;
    }

    @Override
    public List<SecuredNode> servers() {
        return Stream.of(primary, replica)
                .filter(node -> node.process().isRunning())
                .toList();
    }

    /** In the order in which a service is given them. */
    public List<SecuredNode> sentinels() {
        return sentinels;
    }

    /** From now on the replica keeps what it has, and misses every write. */
    public void stopReplication() {
        replica.command("CONFIG", "SET", "masterauth", "revoked");
        replica.command("CLIENT", "KILL", "TYPE", "master");
    }

    /** Kills the primary, and has the last sentinel promote the replica. Works once. */
    public void failOver() {
        primary.process().stop();
        SecuredNode leader = sentinels.get(sentinels.size() - 1);
        eventually("the failover begins")
                .ignoreExceptions()
                .until(() -> leader.command("SENTINEL", "FAILOVER", NAME).equals("OK"));
        // The promotion ends every connection to the replica, which may be the one that is asking.
        eventually("the replica is promoted").ignoreExceptions().until(replica::isPrimary);
    }

    @Override
    public void close() {
        Stream.concat(sentinels.stream(), Stream.of(primary, replica)).forEach(SecuredNode::close);
    }

    private void monitorFrom(SecuredNode sentinel) {
        sentinel.command("SENTINEL", "CONFIG", "SET", "sentinel-pass", SecuredNode.ADMIN_PASSWORD);
        sentinel.command("SENTINEL", "MONITOR", NAME, Ports.HOST, primary.port(), "2");
        sentinel.command("SENTINEL", "SET", NAME, "down-after-milliseconds", "600000");
        sentinel.command("SENTINEL", "SET", NAME, "auth-pass", SecuredNode.ADMIN_PASSWORD);
    }
}
