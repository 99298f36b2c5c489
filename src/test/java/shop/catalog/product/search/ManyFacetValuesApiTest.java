package shop.catalog.product.search;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import shop.catalog.product.Products;

@QuarkusTest
class ManyFacetValuesApiTest {

    @Test
    void aChosenValueIsCountedHoweverRareItIs() {
        String group = Products.unique();
        Sql.shared().execute("""
                insert into product (sku, name, price, currency, group_code, brand)
                select md5(? || n), 'Bolt', 1, 'EUR', ?, 'Big ' || n % 100 from generate_series(1, 200) n
                """, group, group);
        Products.create("group", group, "brand", "Small");

        var page = Lists.page("group=" + group, "brand=Small", "facets=brand");

        assertThat(page.getList("facets.brand.value", String.class))
                .hasSize(100)
                .endsWith("Small");
    }
}
