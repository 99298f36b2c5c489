package cacheguard.drill;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Call;
import cacheguard.support.Reply;
import cacheguard.support.Stack;
import cacheguard.support.redis.SentinelSet;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;

/** Where drills take place: three instances with a small catalog, and Redis under Sentinel. */
record Shop(SentinelSet redis, Stack stack) implements AutoCloseable {

    static final int PRODUCTS = 2000;

    /** The product group that a crowd reads. */
    static final String HOT_GROUP = "launch";

    static Shop open() {
        SentinelSet redis = new SentinelSet();
        Shop shop = new Shop(redis, new Stack(redis.uri(), redis.settings()));
        shop.stack.sql().execute("""
                insert into product (id, sku, name, price, currency, group_code)
                select n, 'SKU-' || n, 'Product ' || n, 10, 'EUR', case when n <= 5 then ? end
                from generate_series(1, ?) n""", HOT_GROUP, PRODUCTS);
        shop.setPolicy("product-groups", "{\"l2Ttl\": \"120ms\"}");
        shop.rehearse();
        return shop;
    }

    void setPolicy(String cache, String patch) {
        operate(new Call("PATCH", "/admin/caches/" + cache + "/policy", patch));
    }

    void flushProducts() {
        operate(Call.post("/admin/caches/products/flush", ""));
    }

    /** Waits until every instance is on Redis, and holds every product and a filter. */
    void warmUp() {
        stack.awaitRedis();
        Call preload = Call.post("/admin/caches/products/preload", "");
        stack.instances()
                .forEach(instance -> eventually("the preload succeeds")
                        .until(() -> preload.sendTo(instance).succeeded()));
        eventually("the filters are built")
                .until(() -> stack.total("catalog_cache_filter_ready", "domain=products")
                        == stack.instances().size());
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
