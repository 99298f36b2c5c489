package cacheguard.drill;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.CROWDED;
import static cacheguard.tested.Tested.HOT;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.support.Call;
import cacheguard.support.Reply;
import cacheguard.support.Stack;
import cacheguard.support.redis.SentinelSet;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;

/** Where drills take place: three instances with a few thousand rows, and Redis under Sentinel. */
record Shop(SentinelSet redis, Stack stack) implements AutoCloseable {

    static final int KEYS = 2000;

    static Shop open() {
        SentinelSet redis = new SentinelSet();
        Shop shop = new Shop(redis, new Stack(redis.uri(), redis.settings()));
        shop.stack.sql().execute(HOT.table().insert(1, KEYS, "Drilled"));
        shop.stack.sql().execute(CROWDED.insert());
        shop.setPolicy(CROWDED.domain(), "{\"l2Ttl\": \"120ms\"}");
        shop.rehearse();
        return shop;
    }

    void setPolicy(String cache, String patch) {
        operate(new Call("PATCH", "/admin/caches/" + cache + "/policy", patch));
    }

    void flush() {
        operate(Call.post("/admin/caches/" + HOT.name() + "/flush", ""));
    }

    /** Waits until every instance is on Redis, and holds every key and a filter. */
    void warmUp() {
        awaitRedis();
        Call preload = Call.post("/admin/caches/" + HOT.name() + "/preload", "");
        stack.instances()
                .forEach(instance -> eventually("the preload succeeds")
                        .until(() -> preload.sendTo(instance).succeeded()));
        eventually("the filters are built")
                .until(() -> stack.total(Service.NAME + "_cache_filter_ready", "domain=" + HOT.name())
                        == stack.instances().size());
    }

    void awaitRedis() {
        stack.awaitRedis();
        eventually("every breaker is closed").until(() -> stack.total(Service.NAME + "_redis_breaker_open") == 0);
    }

    /** What each instance answers to an operator's GET. */
    List<JsonNode> askEach(String path) {
        return stack.instances().stream()
                .map(instance -> {
                    Reply reply = Call.get(path).sendTo(instance);
                    assertThat(reply.status()).as(reply.body()).isEqualTo(200);
                    return reply.json();
                })
                .toList();
    }

    @Override
    public void close() {
        stack.close();
        redis.close();
    }

    /** A JVM's first requests are slow, which would pass for the harm of the first fault. */
    private void rehearse() {
        warmUp();
        try (Crowd shoppers = Crowd.shoppers(this)) {
            eventually("shoppers are served for a second")
                    .pollInterval(Duration.ofSeconds(1))
                    .until(
                            shoppers::drain,
                            visits -> visits.size() > 100 && visits.stream().allMatch(Crowd.Visit::served));
        }
    }

    private void operate(Call call) {
        eventually(call + " succeeds").until(() -> call.sendTo(stack.first()).succeeded());
    }
}
