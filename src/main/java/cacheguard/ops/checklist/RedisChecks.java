package cacheguard.ops.checklist;

import static java.util.stream.Collectors.joining;

import cacheguard.UnavailableException;
import cacheguard.redis.RedisConsole;
import cacheguard.redis.Script;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;

/** Inspects every Redis primary, without CONFIG and without running anything dangerous. */
@Singleton
record RedisChecks(RedisConsole redis) {

    private static final double MAX_MEMORY_SHARE = 0.85;

    private record Outcome(boolean passed, String detail) {}

    List<Check> inspect() {
        return List.of(
                onEachPrimary("redis-memory", RedisChecks::memory),
                onEachPrimary("redis-eviction-policy", RedisChecks::evictionPolicy),
                onEachPrimary("redis-replicas", RedisChecks::replicas),
                onEachPrimary("redis-dangerous-commands-denied", RedisChecks::dangerousCommands));
    }

    private Check onEachPrimary(String name, Function<RedisConsole.Node, Outcome> inspect) {
        try {
            List<Outcome> outcomes = redis.onEachPrimary(inspect);
            String detail = outcomes.stream().map(Outcome::detail).distinct().collect(joining(" "));
            return Check.of(name, null, outcomes.stream().allMatch(Outcome::passed), detail);
        } catch (UnavailableException away) {
            return Check.unknown(name, null, away);
        }
    }

    private static Outcome memory(RedisConsole.Node node) {
        long used = Long.parseLong(info(node, "memory", "used_memory"));
        long limit = Long.parseLong(info(node, "memory", "maxmemory"));
        return new Outcome(
                used < MAX_MEMORY_SHARE * limit,
                limit == 0 ? "No maxmemory is set." : "Redis uses " + used + " of its " + limit + " bytes.");
    }

    /** Every copy has a TTL, so the volatile policies do as well as the others. */
    private static Outcome evictionPolicy(RedisConsole.Node node) {
        String policy = info(node, "memory", "maxmemory_policy");
        return new Outcome(
                policy.endsWith("-lru") || policy.endsWith("-lfu"),
                "The policy is " + policy + ", and should be an LRU or LFU one.");
    }

    private static Outcome replicas(RedisConsole.Node node) {
        int replicas = Integer.parseInt(info(node, "replication", "connected_slaves"));
        return new Outcome(replicas > 0, "A primary has " + replicas + " replicas, and should have at least 1.");
    }

    private static Outcome dangerousCommands(RedisConsole.Node node) {
        List<String> allowed = node.send(Script.DANGEROUS_COMMANDS.call()).stream()
                .map(Response::toString)
                .toList();
        return new Outcome(allowed.isEmpty(), "Dangerous commands that the service's user may run: " + allowed + ".");
    }

    private static String info(RedisConsole.Node node, String section, String field) {
        return node.send(Request.cmd(Command.INFO).arg(section))
                .toString()
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1))
                .findFirst()
                .orElseThrow(() -> new UnavailableException("This server's INFO has no " + field + ".", null));
    }
}
