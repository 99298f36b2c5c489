package shop.catalog.product.search;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    void moreNewPricesThanAreKeptBesideTheIndexAreAllListed() {
        Sql.shared().execute("""
                insert into product (sku, name, price, currency, tags)
                select md5(? || n), 'Bolt', n, 'EUR', array[?] from generate_series(1, 600) n""", tag, tag);
        Lists.awaitPlainSql();
        assertThat(total("minPrice=1")).isEqualTo(600);

        for (int raised = 200; raised <= 600; raised += 200) {
            Sql.shared()
                    .execute("update product set price = price + 1000 where ? = any(tags) and price <= ?", tag, raised);
            Lists.awaitPlainSql();
            assertThat(total("minPrice=1000")).isEqualTo(raised);
        }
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

    private int total(String filter) {
        return Lists.page("tag=" + tag, filter, "limit=1").getInt("total");
    }
}
