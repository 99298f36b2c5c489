package shop.catalog.product.search;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Call;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.Reply;
import cacheguard.support.ScratchDirectory;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shop.catalog.product.Products;

/** How the index follows the database, and what lists do when either fails. The second instance only reads. */
class ProductIndexIT {

    private static final String CURRENT = "catalog; hit; detail=index";
    private static final String CATCHING_UP = "catalog; hit; detail=catching-up";

    /** More than the change log names one by one. */
    private static final int MANY = 10_500;

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static ScratchDirectory scratch;
    private static Path disk;
    private static Database database;
    private static Sql sql;
    private static ServiceProcess writer;
    private static ServiceProcess reader;

    private final String mine = Products.unique();

    @BeforeAll
    static void start() throws IOException {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        database = postgres.createDatabase();
        sql = database.sql();
        scratch = new ScratchDirectory("disk");
        disk = scratch.path().resolve("indexes");
        Files.createFile(
                Files.createDirectories(disk.resolve("catalog-index-killed")).resolve("write.lock"));
        writer = new ServiceProcess(database, redis.uri()).launch();
        reader = new ServiceProcess(database, redis.uri())
                .with("catalog.search.directory", disk.toString())
                .start();
        writer.awaitReady();
    }

    @BeforeEach
    void heal() {
        postgres.revive();
        eventually("a write").until(() -> write().succeeded());
        eventually("a current list").until(() -> list("limit=1").cacheStatus().equals(CURRENT));
        for (ServiceProcess instance : List.of(writer, reader)) {
            eventually("no preload")
                    .until(() -> instance.api().metric("catalog_cache_preloaded", "domain=products") == 1);
        }
    }

    @AfterAll
    static void stop() {
        writer.close();
        reader.close();
        redis.close();
        postgres.close();
        scratch.close();
    }

    @Test
    void theFolderOfAKilledInstanceIsRemoved() {
        assertThat(disk.resolve("catalog-index-killed")).doesNotExist();
    }

    @Test
    void anImportIsListedEverywhereWhenItAnswersAndAChangeToAllSaysWhenItIsNot() {
        String file = IntStream.range(0, MANY)
                .mapToObj(n -> "%s-%d,Bolt,1,EUR,%s".formatted(mine, n, mine))
                .collect(joining("\n", "sku,name,price,currency,brand\n", "\n"));
        writer.api()
                .admin()
                .contentType("text/csv")
                .body(file)
                .post("/products/import")
                .then()
                .statusCode(200);
        assertThat(total("brand=" + mine)).isEqualTo(MANY);

        sql.execute("update product set price = 2 where brand = ?", mine);
        write();
        assertThat(totalOnceCaughtUp("minPrice=2&brand=" + mine)).isEqualTo(MANY);

        sql.execute("insert into stock (product_id, on_hand) select id, 1 from product where brand = ?", mine);
        write();
        assertThat(totalOnceCaughtUp("inStock=true&brand=" + mine)).isEqualTo(MANY);

        sql.execute("update stock set on_hand = 0");
        write();
        assertThat(totalOnceCaughtUp("inStock=true&brand=" + mine)).isZero();

        sql.execute("truncate product cascade");
        write();
        assertThat(totalOnceCaughtUp("brand=" + mine)).isZero();
    }

    @Test
    void aRestoreBringsBackTheListOfTheDump() {
        long kept = insert("Kept");
        Path dump = postgres.dump(database);
        sql.execute("update product set name = 'Renamed' where id = ?", kept);
        insert("Lost");
        assertThat(names("brand=" + mine)).containsExactly("Lost", "Renamed");

        postgres.restore(database, dump);

        eventually("the old list")
                .untilAsserted(() -> assertThat(names("q=kept&brand=" + mine)).containsExactly("Kept"));
        assertThat(totalOnceCaughtUp("brand=" + mine)).isOne();
    }

    @Test
    void withoutPostgresAListIsStaleIfItsItemsAreCached() {
        insert("Unseen");
        insert("Seen");
        assertThat(names("limit=1&brand=" + mine)).containsExactly("Seen");

        postgres.stop();

        Reply stale = eventually("a stale list").until(() -> list("q=seen&facets=brand&brand=" + mine), Reply::stale);
        assertThat(stale.json().findValuesAsText("name")).containsExactly("Seen");
        assertThat(list("brand=" + mine).status()).isEqualTo(503);
    }

    @Test
    void anItemThatIsNewerThanTheIndexIsDroppedUnlessItStillMatches() {
        List<Long> ids = Stream.of("Lamp a", "Lamp b", "Lamp c", "Lamp d", "Lamp e")
                .map(this::insert)
                .toList();
        assertThat(total("brand=" + mine)).isEqualTo(ids.size());

        // As the index sees a commit of which its instance has yet to hear.
        sql.execute("""
                update product set name = 'Lamp z' where id = %d;
                update product set name = 'Rug' where id = %d;
                update product set price = 99 where id = %d;
                update product set published = false where id = %d;
                delete from cache_pending_change""".formatted(ids.toArray()));

        assertThat(names("q=lamp&maxPrice=10&brand=" + mine)).containsExactly("Lamp e", "Lamp z");
    }

    @Test
    void aNewPriceElsewhereLeavesAHotPageAloneAndNoListQueriesTheDatabase() {
        sql.execute("insert into dictionary_entry (dictionary, code, label) values ('categories', ?, 'Lamps')", mine);
        long boot = insert("Boot");
        sql.execute("update product set category = ? where id = ?", mine, insert("Lamp"));
        write();
        String page = "facets=brand&category=" + mine;
        assertThat(List.of(names(page), names(page))).containsOnly(List.of("Lamp"));

        sql.execute("update product set price = 6 where id = ?", boot);
        write();
        assertThat(total("minPrice=7&brand=" + mine)).isZero();
        double itemsRead = itemsRead();
        double queries = reader.api().metric("catalog_origin_calls_seconds_count", "lane=search");

        assertThat(names(page)).containsExactly("Lamp");
        assertThat(itemsRead()).isEqualTo(itemsRead);
        assertThat(names(page + "&minPrice=1")).containsExactly("Lamp");
        assertThat(itemsRead()).isEqualTo(itemsRead + 1);
        assertThat(reader.api().metric("catalog_origin_calls_seconds_count", "lane=search"))
                .isEqualTo(queries);
    }

    @Test
    void stockIsLoggedOnlyWhenItRunsOutOrComesBack() {
        long id = insert("Mug");
        sql.execute("insert into stock (product_id, on_hand) values (?, 0)", id);
        List<Long> logged = new ArrayList<>();

        for (int onHand : List.of(5, 4, 0, 0)) {
            sql.execute("update stock set on_hand = ? where product_id = ?", onHand, id);
            write();
            assertThat(total("inStock=true&brand=" + mine)).isEqualTo(Math.min(onHand, 1));
            logged.add(sql.queryLong(
                    "select count(*) from cache_change where domain = 'availability' and key = ?", "" + id));
        }

        assertThat(logged).containsExactly(1L, 1L, 2L, 2L);
    }

    @Test
    void aDamagedIndexIsBuiltAgain() throws IOException {
        // Enough to be written out, and not kept in memory.
        sql.execute("""
                insert into product (sku, name, price, currency, brand, description)
                select ? || n, 'Bolt', 1, 'EUR', ?, (select string_agg(md5(n || ' ' || m), ' ') from generate_series(1, 40) m)
                from generate_series(1, 500) n""", mine, mine);
        write();
        assertThat(total("brand=" + mine)).isEqualTo(500);
        double rebuilds = reader.api().metric("catalog_index_rebuilds_total");

        try (Stream<Path> files = Files.walk(disk)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".tim")).toList()) {
                Files.write(file, new byte[200], StandardOpenOption.WRITE);
            }
        }

        eventually("a rebuild").until(() -> reader.api().metric("catalog_index_rebuilds_total") > rebuilds);
        eventually("the list")
                .untilAsserted(() -> assertThat(total("q=bolt&brand=" + mine)).isEqualTo(500));
    }

    @Test
    void aDiskThatTakesNoFilesStopsOnlyTheListsAndOnlyUntilItDoes() throws IOException {
        long id = insert("Mug");
        Files.move(disk, scratch.path().resolve(mine));
        Files.writeString(disk, "A file, in which nothing can be created.", StandardOpenOption.CREATE_NEW);

        eventually("its state").until(() -> reader.api().metric("catalog_index_state", "state=broken") == 1);
        Reply refused = list("brand=" + mine);
        assertThat(refused.status()).isEqualTo(503);
        assertThat(refused.body()).contains("index is broken");
        String diagnosis = reader.api().admin().get("/admin/diagnosis").asString();
        assertThat(diagnosis).contains("product index is broken");
        assertThat(new Call("PATCH", "/products/" + id, "{\"name\": \"Cup\"}")
                        .sendTo(reader)
                        .status())
                .isEqualTo(200);
        assertThat(Call.get("/products/" + id).sendTo(reader).body()).contains("Cup");
        reader.api().management().get("/q/health/ready").then().statusCode(200);

        Files.delete(disk);

        eventually("the list")
                .untilAsserted(() -> assertThat(names("q=cup&brand=" + mine)).containsExactly("Cup"));
    }

    private long insert(String name) {
        long id = sql.queryLong(
                "insert into product (sku, name, price, currency, brand) values (?, ?, 5, 'EUR', ?) returning id",
                Products.unique(),
                name,
                mine);
        write();
        return id;
    }

    /** Once it is answered, every instance has heard of the plain SQL before it. */
    private static Reply write() {
        String body = "{\"sku\": \"%s\", \"name\": \"Mark\", \"price\": 1, \"currency\": \"EUR\"}";
        return Call.post("/products", body.formatted(Products.unique())).sendTo(writer);
    }

    private static Reply list(String query) {
        return Call.get("/products?" + query).sendTo(reader);
    }

    private static List<String> names(String query) {
        return list(query).json().findValuesAsText("name");
    }

    private static int total(String query) {
        Reply reply = list("limit=1&" + query);
        assertThat(reply.cacheStatus()).isEqualTo(CURRENT);
        return reply.json().get("total").asInt();
    }

    /** Takes the first answer that does not say that it is catching up. */
    private static int totalOnceCaughtUp(String query) {
        Reply reply = eventually("the index has caught up")
                .until(
                        () -> list("limit=1&" + query),
                        answer -> !answer.cacheStatus().equals(CATCHING_UP));
        assertThat(reply.cacheStatus()).isEqualTo(CURRENT);
        return reply.json().get("total").asInt();
    }

    private static double itemsRead() {
        return reader.api().metric("catalog_cache_answers_total", "domain=products");
    }
}
