package shop.catalog.feed;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import cacheguard.consistency.Item;
import cacheguard.consistency.OnThreeInstances;
import cacheguard.support.Call;
import cacheguard.support.ChildProcess;
import cacheguard.support.Credentials;
import cacheguard.support.Loops;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shop.catalog.Roles;
import shop.catalog.product.Products;

class ChangeFeedIT extends OnThreeInstances {

    private static final String NEW_PRODUCT =
            "insert into product (sku, name, price, currency) values ('%s', 'Mug', 1, 'EUR') returning id";
    private static final String WAITING = "catalog_feed_waiting";

    private final String prefix = Products.unique();

    @Test
    void aMirrorEndsEqualToTheDatabaseThroughAKillAndALongTransaction() throws SQLException {
        Mirror mirror = new Mirror(all, prefix);
        RandomWrites writes = new RandomWrites(all, stack.sql(), prefix);
        try (Connection longTransaction = stack.sql().begin(NEW_PRODUCT.formatted(prefix + "late"));
                Loops loops = new Loops()) {
            loops.repeat(() -> mirror.follow(1));
            loops.repeat(writes::writeOne);
            loops.repeat(writes::writeOne);
            awaitMore(writes, loops);
            stack.third().kill();
            awaitMore(writes, loops);
            longTransaction.commit();
            awaitMore(writes, loops);
        }
        eventually("the end of the feed").until(() -> !mirror.follow(0));

        mirror.assertEquals(stack.sql());
    }

    /** Without Redis, the others learn of a change only at their own pace, and keep their own figures of stock. */
    @Test
    void whatTheFeedHasNamedIsNewOnEveryInstance() {
        long id = createProduct("");
        redis.stop();
        Feed feed = new Feed(stack.first().api(), Roles.CATALOG_READER);
        for (int price = 2; price < 6; price++) {
            readEverywhere("/products/" + id, "price");
            stack.sql().execute("update product set price = ? where id = ?", price, id);

            assertThat(feed.next()).contains("product " + id);
            assertThat(readEverywhere("/products/" + id, "price")).containsOnly(price);
        }
        readEverywhere("/stock/" + id, "available");
        stack.sql().execute("insert into stock (product_id, on_hand) values (?, 7)", id);

        assertThat(feed.next()).contains("availability " + id);
        assertThat(readEverywhere("/stock/" + id, "available")).containsOnly(7);
    }

    @Test
    void aThousandWaitOnNoThreadAndWakeWithFewQueries() {
        ServiceProcess instance = stack.second();
        String cursor = new Feed(instance.api(), Roles.CATALOG_WRITER).cursor();
        double threads = instance.api().metric("jvm_threads_live_threads");
        List<CompletableFuture<Reply>> readers = beginWaiting(1000, instance, cursor);

        assertThat(instance.api().metric("jvm_threads_live_threads")).isLessThan(threads + 100);
        assertThat(instance.api().metric("agroal_active_count")).isLessThan(10);

        double searches = instance.api().metric("catalog_origin_calls_seconds_count", "lane=search");
        long id = createProduct("");
        assertThat(readers)
                .allSatisfy(
                        reader -> assertThat(Feed.items(reader.join().json())).contains("product " + id));
        assertThat(instance.api().metric("catalog_origin_calls_seconds_count", "lane=search"))
                .isStrictlyBetween(searches, searches + 50);

        // Had the shutdown waited for them, it would have given up after 20 s and cut them off.
        readers = beginWaiting(
                10, instance, readers.get(0).join().json().get("next").asText());
        instance.stop();
        assertThat(readers)
                .allSatisfy(reader -> assertThat(reader.join().status()).isEqualTo(200));
    }

    @Test
    void theDocumentedFollowerKeepsUpAndStartsAgainWhenItsCursorIsGone() throws IOException {
        String program = Files.readString(Path.of("docs/changes.md")).split("```(js\n)?")[1];
        assertThat(program.lines()).hasSizeLessThanOrEqualTo(20);
        Map<String, String> environment = Map.of(
                "URL", stack.first().api().uri("").resolve("/").toString().replaceFirst("/$", ""),
                "TOKEN", Credentials.token("follower", Roles.CATALOG_READER));
        Feed feed = new Feed(stack.second().api(), Roles.CATALOG_READER);
        try (ChildProcess follower =
                new ChildProcess("follower", List.of("node", "--input-type=module", "-e", program), environment)) {
            awaitSameCount(follower);
            long id = createProduct("a");
            createProduct("b");
            awaitSameCount(follower);
            Item.succeed(Call.delete("/products/" + id), stack.third());
            awaitSameCount(follower);

            awaitInStep();
            stack.sql().execute("select cache_prune('0 s', 10000000)");
            assertProblem(feed.ask(""), 410).body("detail", containsString("older"));

            Feed beforeRestore = new Feed(stack.second().api(), Roles.CATALOG_READER);
            Path dump = stack.postgres().dump(stack.database());
            createProduct("lost");
            awaitSameCount(follower);
            stack.postgres().restore(stack.database(), dump);
            awaitSameCount(follower);
            eventually("a refusal")
                    .untilAsserted(
                            () -> assertProblem(beforeRestore.ask(""), 410).body("detail", containsString("restore")));
        }
    }

    private void awaitSameCount(ChildProcess follower) {
        long count = stack.sql().queryLong("select count(*) from product where published");
        eventually("the follower has them all")
                .untilAsserted(() -> assertThat(follower.log().lines()).last().isEqualTo(count + " products"));
    }

    private static void awaitMore(RandomWrites writes, Loops loops) {
        int goal = writes.written() + 60;
        eventually("more writes").failFast(loops::assertNoFailure).until(() -> writes.written() >= goal);
    }

    private static List<CompletableFuture<Reply>> beginWaiting(int count, ServiceProcess instance, String cursor) {
        List<CompletableFuture<Reply>> readers = Stream.generate(
                        () -> Call.get("/changes?wait=30&after=" + cursor).beginOn(instance))
                .limit(count)
                .toList();
        eventually("all to wait").until(() -> instance.api().metric(WAITING) == count);
        return readers;
    }

    private long createProduct(String suffix) {
        return stack.sql().queryLong(NEW_PRODUCT.formatted(prefix + suffix));
    }

    /** Asks all at once, so that none has time to catch up. */
    private List<Integer> readEverywhere(String path, String field) {
        List<CompletableFuture<Reply>> reads =
                all.stream().map(Call.get(path)::beginOn).toList();
        return reads.stream()
                .map(read -> read.join().json().path(field))
                .map(JsonNode::asInt)
                .toList();
    }
}
