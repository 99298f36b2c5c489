package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
    @ValueSource(
            strings = {
                "sku,price\n~-a,100",
                "sku,price,currency\n~-a,90,",
                "sku,compareAtPrice\n~-a,130",
                "Handle,Variant SKU,Variant Price\n~,~-a,100",
                "Handle,Variant SKU,Variant Compare At Price\n~,~-a,130",
                "SKU,Regular price,Sale price\n~-a,120,100",
                "SKU,Sale price\n~-a,90"
            })
    void theRequestsCurrencyMustBeTheProducts(String file) {
        assertRefused("currency=EUR", file, "is GBP for this product, but the request says EUR");

        shop.send("", file).statusCode(200);
        shop.send("currency=GBP", file).statusCode(200);
        assertThat(shop.stored("currency")).containsExactly("GBP");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,currency\n~-a,EUR",
                "sku,price,currency\n~-a,110,EUR",
                "sku,compareAtPrice,currency\n~-a,140,EUR",
                "Handle,Variant SKU,Variant Price,Currency\n~,~-a,110,EUR",
                "SKU,Regular price,Currency\n~-a,140,EUR",
                "SKU,Sale price,Currency\n~-a,110,EUR"
            })
    void aNewCurrencyCannotTakeOverAStoredAmount(String file) {
        assertRefused("", file, "would relabel a stored GBP price as EUR");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,price,compareAtPrice,currency\n~-a,110,140,EUR",
                "Handle,Variant SKU,Variant Price,Variant Compare At Price,Currency\n~,~-a,110,140,EUR",
                "SKU,Regular price,Sale price,Currency\n~-a,140,110,EUR"
            })
    void aRowWithBothPricesChangesTheCurrency(String file) {
        shop.imports("", file, 0, 1, 0, 0);

        assertThat(shop.stored("price", "compare_at_price", "currency")).containsExactly("110 | 140 | EUR");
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
