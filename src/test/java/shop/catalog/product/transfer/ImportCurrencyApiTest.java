package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An amount keeps the currency that it was given in. */
@QuarkusTest
class ImportCurrencyApiTest {

    private final Shop shop = new Shop();

    @BeforeEach
    void sellInPounds() {
        shop.imports("", "sku,name,price,compareAtPrice,currency\n~-a,Coat,100,120,GBP\n", 1, 0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "currency=EUR | sku,price                                    | ~-a,110",
                "currency=USD | sku,name,price,currency                      | ~-a,Coat,110 €,EUR",
                "currency=EUR | Handle,Variant SKU,Variant Price             | ~,~-a,110",
                "currency=EUR | SKU,Regular price                            | ~-a,110",
                "''           | SKU,Regular price,Sale price,Currency        | ~-a,110,,EUR"
            })
    void aPriceListInAnotherCurrencyAddsItAndLeavesTheOthers(String query, String header, String row) {
        shop.imports("currency=CHF", "sku,price,salePrice\n~-a,130,99", 0, 1, 0, 0);

        JsonPath report = shop.imports(query, header + "\n" + row, 0, 1, 0, 0);

        assertThat(Shop.warnings(report)).contains("OTHER_CURRENCY [2]");
        assertThat(shop.stored("price", "compare_at_price", "currency", "prices"))
                .containsExactly("""
                        100 | 120 | GBP | {"CHF": {"sale": {"price": 99}, "price": 130}, "EUR": {"price": 110}}""");
        shop.imports(query, header + "\n" + row, 0, 0, 1, 0);
    }

    @Test
    void aBlankPriceRemovesAnotherCurrencyButNeverTheProductsOwn() {
        shop.imports("currency=EUR", "sku,price\n~-a,110", 0, 1, 0, 0);

        shop.imports("currency=EUR", "sku,price\n~-a,", 0, 1, 0, 0);

        assertThat(shop.stored("prices")).containsExactly("{}");
        assertRefused("currency=GBP", "sku,price\n~-a,", "price: must not be blank");
    }

    @Test
    void aFaultInAnotherCurrencyNamesItsColumn() {
        assertRefused("currency=JPY", "sku,price\n~-a,9.5", "2 price: ");
        assertRefused("currency=EUR", "sku,price,salePrice\n~-a,9,-1", "2 salePrice: ");
        assertRefused("currency=EUR", "sku,compareAtPrice\n~-a,130", "2 price: ");
        assertRefused("currency=EUR", "sku,salePrice\n~-a,90", "has no price in EUR yet");
        assertRefused("", "sku,price,currency\n~-a,9,eur", "2 currency: must be an ISO 4217 code");
        assertRefused("", "sku,prices\n~-a,\"{\"\"GBP\"\": {\"\"price\"\": 1}}\"", "2 prices: prices.GBP must not be");
        assertRefused("", "sku,prices\n~-a,\"{\"\"EUR\"\": {\"\"prize\"\": 1}}\"", "prize");
        assertRefused("", "sku,prices\n~-a,EUR 12", "is not a JSON object");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sku,currency\n~-a,EUR", "sku,price,currency,prices\n~-a,110,EUR,"})
    void aNewCurrencyCannotTakeOverAStoredAmount(String file) {
        assertRefused("", file, "would relabel a stored GBP price as EUR");
    }

    @Test
    void aFileThatStatesAllPricesChangesTheProductsOwnCurrency() {
        shop.imports("", "sku,price,compareAtPrice,currency,prices\n~-a,110,140,EUR,", 0, 1, 0, 0);

        assertThat(shop.stored("price", "compare_at_price", "currency")).containsExactly("110 | 140 | EUR");
    }

    @Test
    void shopifysMarketPricesAreNotTakenForAnyCurrency() {
        String file = "Handle,Variant SKU,Variant Price,Price / International\n~,~-a,100,125";

        assertThat(Shop.warnings(shop.imports("", file, 0, 1, 0, 0))).containsExactly("MARKET_PRICES [2]");
        assertThat(shop.stored("price", "prices")).containsExactly("100 | {}");
    }

    @Test
    void aPricesSignMustSuitItsCurrency() {
        assertRefused("", "sku,price\n~-a,90 €", "is in €, but the currency is GBP");

        shop.imports("", "sku,price\n~-a,£90", 0, 1, 0, 0);
    }

    @Test
    void aPointAfterASignMayPartThousands() {
        String file = "sku,name,price,currency\n~-b,Hat,Rp 15.000,IDR\n";
        assertRefused("", file, "could be a fraction or thousands");

        shop.imports("decimal=comma", file, 1, 0, 0, 0);

        assertThat(shop.stored("price")).endsWith("15000");
    }

    @Test
    void theAdvisedColumnAddsAProductAndLeavesTheOthersTheirCurrency() {
        shop.imports("", "sku,name,price,currency\n~-a,Coat,90,\n~-b,Hat,20,EUR\n", 1, 1, 0, 0);

        assertThat(shop.stored("price", "currency")).containsExactly("90 | GBP", "20 | EUR");
    }

    @Test
    void aVariantTakesItsParentsCurrencyBeforeTheRequests() {
        shop.imports("currency=EUR", """
                Handle,Title,Variant SKU,Variant Price,Currency
                ~,Hat,~-b,20,USD
                ~,,~-c,25,
                """, 2, 0, 0, 0);

        assertThat(shop.stored("currency")).containsExactly("GBP", "USD", "USD");
    }

    private void assertRefused(String query, String file, String cause) {
        assertThat(shop.faults(400, query, file)).singleElement().asString().contains(cause);
        assertThat(shop.stored("price", "compare_at_price", "currency")).containsExactly("100 | 120 | GBP");
    }
}
