package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ImportSaleApiTest {

    private static final String ON_SALE = """
            sku,name,price,salePrice,saleStartsAt,saleEndsAt
            ~-a,A,10,8,2001-01-01,2998-12-31
            """;
    private static final String WINDOW = "2001-01-01T00:00:00Z | 2999-01-01T00:00:00Z";

    private final Shop shop = new Shop();

    @Test
    void aWooCommerceSaleWithDatesBecomesASale() {
        String file = """
                SKU,Name,Regular price,Sale price,Date sale price starts,Date sale price ends
                ~-now,A,10,8,2001-01-01 0:00:00,2999-01-31 23:59:59
                ~-past,B,10,8,,31/01/2001 23:59
                ~-later,C,10,8,2999-01-01,
                ~-undated,D,10,8,,
                ~-no-price,E,10,,2001-01-01,
                ~-dearer,F,10,12,2001-01-01,
                ~-never,G,10,8,2999-01-01,2001-01-01
                """;
        assertThat(Shop.warnings(shop.imports("currency=EUR&dryRun=true", file, 7, 0, 0, 0)))
                .contains("SALE_DATES [2, 4]");

        JsonPath report = shop.imports("currency=EUR&timeZone=Europe/Berlin", file, 7, 0, 0, 0);

        assertThat(report.getList("warnings.kind")).doesNotContain("SALE_DATES");
        assertThat(prices())
                .containsExactly(
                        "10 | - | 8 | 2000-12-31T23:00:00Z | 2999-01-31T23:00:00Z",
                        "10 | - | 8 | - | 2001-01-31T23:00:00Z",
                        "10 | - | 8 | 2998-12-31T23:00:00Z | -",
                        "8 | 10 | - | - | -",
                        "10 | - | - | - | -",
                        "10 | - | - | - | -",
                        "10 | - | - | - | -");
        Api.anonymous().get("/products/" + shop.id("~-now")).then().body("currentPrice", equalTo(8f));
        shop.imports("timeZone=Europe/Berlin", file, 0, 0, 7, 0);
    }

    @Test
    void aPriceListNeverEndsASale() {
        shop.imports("currency=EUR", ON_SALE, 1, 0, 0, 0);
        shop.imports("currency=GBP", ON_SALE, 0, 1, 0, 0);

        for (String currency : List.of("currency=EUR", "currency=GBP")) {
            shop.imports(currency, "sku,price\n~-a,11", 0, 1, 0, 0);
            shop.imports(currency, "SKU,Regular price\n~-a,12", 0, 1, 0, 0);
            shop.imports(currency, "Variant SKU,Variant Price,Variant Compare At Price\n~-a,13,", 0, 1, 0, 0);
        }

        assertThat(prices()).containsExactly("13 | - | 8 | " + WINDOW);
        assertThat(shop.stored(
                        "(prices #>> '{GBP,price}')",
                        "(prices #>> '{GBP,sale,price}')",
                        "(prices #>> '{GBP,sale,endsAt}')"))
                .containsExactly("13 | 8 | 2999-01-01T00:00:00Z");
    }

    @Test
    void aSalePriceAloneKeepsTheDatesAndABlankOneEndsTheSale() {
        shop.imports("currency=EUR", ON_SALE, 1, 0, 0, 0);

        shop.imports("", "SKU,Sale price\n~-a,7", 0, 1, 0, 0);
        assertThat(prices()).containsExactly("10 | - | 7 | " + WINDOW);

        shop.imports("", "sku,price,salePrice\n~-a,10,", 0, 1, 0, 0);
        assertThat(prices()).containsExactly("10 | - | - | - | -");
    }

    @Test
    void theCatalogsOwnSalePriceLeavesTheRegularPriceAlone() {
        shop.imports("currency=EUR", "sku,name,price,compareAtPrice\n~-a,A,10,12", 1, 0, 0, 0);

        shop.imports("", "sku,salePrice\n~-a,7", 0, 1, 0, 0);
        assertThat(prices()).containsExactly("10 | 12 | 7 | - | -");

        shop.imports("", "sku,salePrice\n~-a,", 0, 1, 0, 0);
        assertThat(prices()).containsExactly("10 | 12 | - | - | -");
    }

    @Test
    void aListOfSalesNeedsNoRegularPriceAndSaysWhatItGivesAway() {
        shop.imports("currency=EUR", "sku,name,price\n~-a,A,10", 1, 0, 0, 0);

        JsonPath report = shop.imports("", "sku,salePrice,saleEndsAt\n~-a,0,2998-12-31", 0, 1, 0, 0);

        assertThat(Shop.warnings(report)).containsExactly("FREE [2]");
        assertThat(prices()).containsExactly("10 | - | 0 | - | 2999-01-01T00:00:00Z");
    }

    @Test
    void aFaultySaleNamesItsColumn() {
        assertThat(shop.faults(400, "currency=EUR", """
                        sku,name,price,salePrice,saleStartsAt,saleEndsAt
                        ~-a,A,10,,2001-01-01,
                        ~-b,B,10,8,2002-01-01,2001-01-01
                        ~-c,C,10,8,1950-01-01,
                        """))
                .containsExactly(
                        "2 salePrice: must not be blank",
                        "3 saleEndsAt: must be after startsAt",
                        "4 saleStartsAt: must be in the years 1970 to 9999");
        shop.send("currency=EUR&timeZone=Berlin", ON_SALE).statusCode(400);
    }

    private List<String> prices() {
        return shop.stored(
                "price", "compare_at_price", "sale_price", "utc_text(sale_starts_at)", "utc_text(sale_ends_at)");
    }
}
