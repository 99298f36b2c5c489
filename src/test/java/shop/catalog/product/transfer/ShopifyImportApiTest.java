package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ShopifyImportApiTest {

    private static final String FILE = """
            Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,Variant SKU,\
            Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Variant Compare At Price,Image Src,\
            Image Position,Variant Image,Status,Variant Grams
            ~-apron,,,,,,,,Long,,shopify,-2,34,0.00,,,b.jpg,,300
            ~-apron,Canvas Apron,<p>Waxed</p>,Fieldwork,~ Kitchen,"cotton, gift",TRUE,Length,Short,,shopify,7,29.5,35,b.jpg,2,,active,250
            ~-card,Gift Card,,,,,true,Title,Default Title,~-GC,,0,25,,,,,draft,0
            ~-apron,,,,,,,,,,,,,,a.jpg,1,,,
            """;

    private final Shop shop = new Shop();

    @Test
    void eachPricedVariantBecomesAProductThatInheritsFromItsArticle() {
        JsonPath report = shop.imports("currency=EUR", FILE, 3, 0, 0, 1);

        assertThat(report.getString("format")).isEqualTo("shopify");
        assertThat(report.getString("skips")).isEqualTo("[[row:5, reason:only adds an image]]");
        assertThat(report.getList("ignoredColumns")).containsExactly("Variant Grams");
        assertThat(shop.stored("sku", "name", "description", "brand", "category", "group_code", "tags"))
                .containsExactly(
                        "~-apron--long | Canvas Apron | <p>Waxed</p> | Fieldwork | ~-kitchen | ~-apron | {cotton,gift}",
                        "~-apron--short | Canvas Apron | <p>Waxed</p> | Fieldwork | ~-kitchen | ~-apron | {cotton,gift}",
                        "~-GC | Gift Card | - | - | - | ~-card | {}");
        assertThat(shop.stored("price", "compare_at_price", "attributes", "images", "published", "on_hand", "tracked"))
                .containsExactly(
                        "34 | - | {\"Length\": \"Long\"} | {b.jpg,a.jpg} | true | - | -",
                        "29.5 | 35 | {\"Length\": \"Short\"} | {a.jpg,b.jpg} | true | 7 | true",
                        "25 | - | {} | {} | false | 0 | false");
    }

    @Test
    void aSecondImportChangesNothing() {
        shop.imports("currency=EUR", FILE, 3, 0, 0, 1);
        shop.imports("currency=EUR&stock=overwrite", FILE, 0, 0, 3, 1);

        assertThat(shop.stored("version")).containsOnly("1");
    }

    @Test
    void readsTheNewerColumnNames() {
        shop.imports("currency=USD", """
                Title,URL handle,Description,Product category,Type,Published on online store,SKU,Option1 name,\
                Option1 value,Price,Compare-at price,Inventory quantity,Product image URL,Variant image URL
                Trowel,~-trowel,Steel,~ > Tools,Other,false,~-T1,Size,S,9.90,12,4,a.jpg,s.jpg
                """, 1, 0, 0, 0);

        assertThat(shop.stored("sku", "description", "category", "published", "compare_at_price", "on_hand", "images"))
                .containsExactly("~-T1 | Steel | ~-tools | false | 12 | 4 | {s.jpg,a.jpg}");
    }

    @Test
    void aVariantSentWithoutItsArticleKeepsWhatItInherited() {
        shop.imports("currency=EUR", FILE, 3, 0, 0, 1);
        String variantAlone = String.join("\n", FILE.lines().limit(2).toList()).replace(",34,", ",36,");

        shop.imports("", variantAlone, 0, 1, 0, 0);

        assertThat(shop.stored("name", "price", "currency", "tags", "attributes", "images"))
                .startsWith("Canvas Apron | 36 | EUR | {cotton,gift} | {\"Length\": \"Long\"} | {b.jpg,a.jpg}");
    }

    @Test
    void whatShopifySellsWithoutLimitIsUntrackedAndKeepsItsFigure() {
        JsonPath report = shop.imports("currency=EUR", """
                Handle,Title,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price
                ~-a,A,~-a,,3,deny,1
                ~-b,B,~-b,shopify,-2,continue,1
                ~-c,C,~-c,shopify,"1,200",deny,0
                ~-d,D,~-d,shopify,0,deny,1
                ~-e,E,~-e,shopify,1,deny,
                """, 4, 0, 0, 1);

        assertThat(shop.stored("on_hand", "tracked")).containsExactly("3 | false", "0 | false", "1200 | true", "- | -");
        assertThat(Shop.warnings(report))
                .containsExactly("SOLD_OUT [5]", "NO_PRICE [6]", "FREE [4]", "BACK_ORDERS [3]", "NOT_TRACKED [2]");
    }

    @Test
    void theTypeStandsInForAMissingCategory() {
        shop.imports("currency=EUR", """
                Handle,Title,Standardized Product Type,Custom Product Type,Variant Price
                ~-a,Salt &amp; pepper,Uncategorized,~ Treats,1
                ~-b,B,~ > Bars,~ Treats,1
                """, 2, 0, 0, 0);

        assertThat(shop.stored("name", "category")).containsExactly("Salt & pepper | ~-treats", "B | ~-bars");
    }

    @Test
    void aFileWithoutHandlesTakesThemFromTheTitles() {
        String file = """
                Title,Option1 Name,Option1 Value,Variant SKU,Variant Price,Image Src
                ~ Clay Pot,Size,S,~-S,5,
                ,,L,,6,
                ,,,,,a.jpg
                """;
        shop.imports("currency=EUR", file, 2, 0, 0, 1);
        shop.imports("currency=EUR", file, 0, 0, 2, 1);

        assertThat(shop.stored("sku", "group_code", "images"))
                .containsExactly("~-S | ~-clay-pot | {a.jpg}", "~-clay-pot--l | ~-clay-pot | {a.jpg}");
    }

    @Test
    void anImageOfNoArticleIsRefusedAndClearsNone() {
        shop.imports("currency=EUR", "Handle,Title,Variant SKU,Variant Price,Image Src\n~,Pot,~,5,a.jpg\n", 1, 0, 0, 0);

        assertThat(shop.faults(400, "", "Variant SKU,Image Src\n~,b.jpg\n"))
                .containsExactly("2 Image Src: belongs to an article, so the row needs a Handle or a Title");
        assertThat(shop.stored("images")).containsExactly("{a.jpg}");
    }

    @Test
    void newProductsNeedACurrencyAndATitle() {
        assertThat(shop.faults(400, "", "Handle,Title,Variant Price\n~-a,,5\n"))
                .containsExactlyInAnyOrder(
                        "2 Title: must not be blank",
                        "2 Currency: is missing; add a currency column or, if all of the file's prices share one,"
                                + " name it as in currency=EUR");
    }
}
