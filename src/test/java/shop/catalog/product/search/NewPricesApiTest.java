package shop.catalog.product.search;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.product.Products;

/** The index keeps a new price or availability beside the product's document. No list may show a difference. */
@QuarkusTest
class NewPricesApiTest {

    private final String tag = Products.unique();

    /** Each new value is as long as the old one. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "name": "Whisk"                | q=whisk
            "description": "Felt"          | q=felt
            "brand": "Elm"                 | brand=Elm
            "group": "two"                 | group=two
            "attributes": {"Size": "M"}    | attributes.Size=M
            "attributes": {"Size": null, "Form": "S"} | attributes.Form=S
            "tags": ["%s", "new"]          | tag=new
            """)
    void whatChangesWithThePriceIsListedToo(String change, String filter) {
        long id = Products.create(
                "name",
                "Ladle",
                "description",
                "Wool",
                "brand",
                "Ash",
                "group",
                "one",
                "attributes",
                Map.of("Size", "S"),
                "tags",
                List.of(tag, "old"));
        assertThat(Lists.ids("tag=" + tag, filter)).isEmpty();
        Products.patch(id, "{\"price\": 701}").statusCode(200);
        assertThat(Lists.ids("tag=" + tag, "minPrice=701")).containsExactly(id);

        Products.patch(id, "{\"price\": 702, %s}".formatted(change.formatted(tag)))
                .statusCode(200);

        assertThat(Lists.ids("tag=" + tag, filter, "minPrice=702")).containsExactly(id);
    }

    @Test
    void moreNewOffersThanAreKeptBesideTheIndexAreAllListed() {
        Sql.shared()
                .execute(
                        "insert into dictionary_entry (dictionary, code, label) values ('locations', ?, 'Depot')", tag);
        Sql.shared().execute("""
                insert into product (sku, name, price, currency, prices, tags)
                select md5(? || n), 'Bolt', n, 'EUR', jsonb_build_object('GBP', price_entry(n)), array[?]
                from generate_series(1, 1200) n""", tag, tag);
        Lists.awaitPlainSql();
        assertThat(total("minPrice=1")).isEqualTo(1200);

        for (int raised = 600; raised <= 1200; raised += 600) {
            Sql.shared().execute("""
                    with raised as (
                        update product set price = price + 2000, prices = jsonb_build_object('GBP', price_entry(5000))
                        where ? = any(tags) and price <= ? returning id)
                    insert into stock_location (product_id, location, on_hand) select id, ?, 1 from raised""", tag, raised, tag);
            Lists.awaitPlainSql();
            assertThat(total("minPrice=2000")).isEqualTo(raised);
            assertThat(total("minPrice=5000", "currency=GBP")).isEqualTo(raised);
            assertThat(total("inStock=true", "location=" + tag)).isEqualTo(raised);
        }

        Sql.shared().execute("delete from stock_location where location = ?", tag);
        Sql.shared().execute("update product set price = price - 2000 where ? = any(tags)", tag);
        Lists.awaitPlainSql();
        assertThat(total("minPrice=2000")).isZero();
        assertThat(total("inStock=true", "location=" + tag)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sort=price", "currency=EUR", "currency=GBP"})
    void anItemWhoseSaleHasStartedBeforeTheIndexHeardOfItIsDroppedUnlessItStillMatches(String view) {
        Sql.shared().execute("""
                insert into product (sku, name, price, currency, sale_price, sale_starts_at, prices, tags)
                select md5(? || sale), 'Lamp', 50, 'EUR', sale, '2999-01-01Z',
                    jsonb_build_object('GBP', price_entry(60, null, sale + 1, '2999-01-01Z')), array[?]
                from unnest(array[5, 40]) sale""", tag, tag);
        Lists.awaitPlainSql();
        assertThat(total("minPrice=61")).isZero();

        // As the clock does it: the version stays, and the log is yet to say so.
        Sql.shared().execute("""
                do $$ begin
                    set local session_replication_role = replica;
                    update product set sale_starts_at = '2020-01-01Z', prices = replace(prices::text, '2999', '2020')::jsonb
                    where '%1$s' = any(tags);
                    delete from cache_pending_change where key in (select id::text from product where '%1$s' = any(tags));
                end $$""".formatted(tag));

        // With drafts, since the items then come from the database, whatever a preload has cached.
        String list = "/products?drafts=true&minPrice=30&tag=%s&%s".formatted(tag, view);
        assertThat(Api.admin().get(list).jsonPath().getList("items.currentPrice", Double.class))
                .containsExactly(40.0);
    }

    @Test
    void aCurrencyMustBeOne() {
        Lists.ask("currency=gbp").statusCode(400).body(containsString("ISO 4217"));
    }

    @Test
    void aFlushFindsThatAvailabilityWentBackUnlogged() {
        long id = Products.create("tags", List.of(tag));
        assertThat(total("inStock=false")).isEqualTo(1);
        Products.stock(id, 0, false);
        eventually("it is in stock").until(() -> total("inStock=true") == 1);

        Sql.shared().execute("""
                do $$ begin
                    set local session_replication_role = replica;
                    update stock set tracked = true where product_id = %d;
                end $$""".formatted(id));
        Api.admin().post("/admin/caches/products/flush").then().statusCode(204);

        eventually("it is sold out").until(() -> total("inStock=false") == 1);
    }

    private int total(String... filters) {
        return Lists.page(Stream.concat(Stream.of("tag=" + tag, "limit=1"), Stream.of(filters))
                        .toArray(String[]::new))
                .getInt("total");
    }
}
