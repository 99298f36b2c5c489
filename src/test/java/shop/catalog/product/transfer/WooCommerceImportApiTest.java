package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class WooCommerceImportApiTest {

    private static final String FILE = """
            ID,Type,SKU,Name,Published,Short description,Description,In stock?,Stock,Sale price,Regular price,\
            Categories,Tags,Images,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)
            8,variation,~-pot-s,Pot - S,1,,,1,5,8,10,,,s.jpg,~-pot,Size,S,,
            9,variation,~-pot-l,,1,,,0,,,14,,,,id:7,Size,L,,
            7,variable,~-pot,Pot,1,,Clay\\nfired twice,1,,,,"~, ~ > Pots","red\\, matt, new","a.jpg, b.jpg",,Size,"S, L",Clay,Red
            10,"simple, virtual",~-guide,Guide,-1,A short read,,1,,,3,~ > Books > Pots,,,,,,,
            11,grouped,~-set,Set,1,,,1,,,,,,,,,,,
            """;

    private static final String PRICES = "SKU,Name,Regular price,Sale price\n~-a,A,10,8\n~-b,B,10,8\n~-c,C,10,\n";

    private final Shop shop = new Shop();

    @Test
    void variationsInheritFromAParentThatStandsBelowThem() {
        JsonPath report = shop.imports("currency=EUR", FILE, 3, 0, 0, 2);

        assertThat(report.getString("format")).isEqualTo("woocommerce");
        assertThat(report.getList("skips.row")).containsExactly(4, 6);
        assertThat(shop.stored("name", "description", "group_code", "category", "tags", "images"))
                .containsExactly(
                        "Pot - S | Clay\nfired twice | ~-pot | ~-pots | {\"red, matt\",new} | {s.jpg}",
                        "Pot | Clay\nfired twice | ~-pot | ~-pots | {\"red, matt\",new} | {a.jpg,b.jpg}",
                        "Guide | A short read | - | ~-books-pots | {} | {}");
        assertThat(shop.stored("price", "compare_at_price", "attributes", "published", "on_hand", "tracked"))
                .containsExactly(
                        "8 | 10 | {\"Clay\": \"Red\", \"Size\": \"S\"} | true | 5 | true",
                        "14 | - | {\"Clay\": \"Red\", \"Size\": \"L\"} | true | - | -",
                        "3 | - | {} | false | 0 | false");
    }

    @Test
    void categoriesAreCreatedOnceFromTheirPaths() {
        shop.imports("currency=EUR", FILE, 3, 0, 0, 2);
        shop.imports("currency=EUR", FILE.replace("Books", "BOOKS"), 0, 0, 3, 2);

        assertThat(shop.categories())
                .containsExactly("/~=~", "~/~-books=Books", "~-books/~-books-pots=Pots", "~/~-pots=Pots");
    }

    @Test
    void labelsWithTheSameSlugStayApart() {
        String file = "SKU,Name,Regular price,Categories\n~-1,A,1,~ > C\n~-2,B,1,~ > C++\n~-3,C,1,~ > 耳机\n";
        shop.imports("currency=EUR", file, 3, 0, 0, 0);
        shop.imports("currency=EUR", file, 0, 0, 3, 0);

        assertThat(shop.stored("category")).containsExactly("~-c", "~-c-2", "~-耳机");
    }

    @Test
    void theVariationsOfADraftAreDrafts() {
        shop.imports("currency=EUR", FILE.replace("~-pot,Pot,1", "~-pot,Pot,-1"), 3, 0, 0, 2);

        assertThat(shop.stored("published")).containsOnly("false");
    }

    @Test
    void readsAnExportAsWooCommerceWritesIt() {
        JsonPath report = shop.imports("currency=EUR", """
                Type,SKU,Name,Published,Visibility in catalog,Description,In stock?,Stock,Backorders allowed?,\
                Regular price,Categories,Tags,Attribute 1 name,Attribute 1 value(s)
                simple,~-a,Salt &amp; pepper &#8211; set,1,visible,"a\r\\nb\r\\n\r\\nc",1,2,0,9,"~ > Pots &amp; Pans, ~, Garden",b&amp;w
                simple,~-b,Wrap,1,hidden,,1,,0,2,Uncategorized,
                external,~-c,Lamp,1,visible,,1,,0,40,,
                simple,~-d,Stool,1,search,,backorder,'-3,notify,90,,,Wood,Oak &amp; ash
                """, 4, 0, 0, 0);

        assertThat(shop.stored("name", "description", "category", "tags", "attributes"))
                .containsExactly(
                        "Salt & pepper – set | a\nb\n\nc | ~-pots-pans | {b&w,Garden} | {}",
                        "Wrap | - | - | {} | {}",
                        "Lamp | - | - | {} | {}",
                        "Stool | - | - | {} | {\"Wood\": \"Oak & ash\"}");
        assertThat(shop.stored("published", "coalesce(on_hand, 0)", "coalesce(tracked, true)"))
                .containsExactly("true | 2 | true", "false | 0 | false", "true | 0 | true", "true | 0 | false");
        assertThat(Shop.warnings(report))
                .containsExactly(
                        "SOLD_OUT [4]", "EXTERNAL [4]", "HIDDEN [3]", "BACK_ORDERS [5]", "CATEGORIES_AS_TAGS [2]");
    }

    @Test
    void variationsDivideTheStockThatTheyShared() {
        String header =
                "Type,SKU,Name,Published,In stock?,Stock,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)\n";
        String red = "variation,,,1,1,,10,~,Colour,Red\n";
        JsonPath report = shop.imports("currency=EUR", header + red + """
                variation,~-own,,1,1,7,10,~,Colour,Green
                variation,~-off,,0,1,,10,~,Colour,Grey
                variation,~-b,,1,1,parent,10,~,Colour,Blue
                variable,~,Cap,1,1,5,,,Colour,"Red, Green, Grey, Blue"
                """, 4, 0, 0, 1);
        shop.imports("stock=overwrite", header + red, 0, 0, 1, 0);

        assertThat(shop.stored("sku", "coalesce(on_hand, 0)", "coalesce(tracked, true)"))
                .containsExactly("~--red | 3 | true", "~-own | 7 | true", "~-off | 0 | true", "~-b | 2 | true");
        assertThat(Shop.warnings(report)).containsExactly("SHARED_STOCK [2, 4, 5]", "DERIVED_SKU [2]");
    }

    @Test
    void warnsOfWhatCannotBeSoldAsItWas() {
        JsonPath report = shop.imports("currency=EUR", """
                ID,Type,SKU,Name,Description,Stock,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)
                1,variable,~-empty,Empty,,,,,,
                2,variable,~-cap,Cap,%s<img src=cap.jpg>,,,,Size,"S, L"
                3,variation,~-any,,,1,5,id:2,Size,
                4,variation,~-stray,Stray,,1,5,id:9,,
                """.formatted("x".repeat(65_530)), 2, 0, 0, 2);

        assertThat(Shop.warnings(report))
                .containsExactly("NO_VARIATIONS [2]", "NO_PARENT [5]", "ANY_OPTION [4]", "DESCRIPTION_CUT [3]");
        assertThat(shop.stored("length(description)")).containsExactly("65530", "-");
    }

    @Test
    void readsAHeaderInTheShopsLanguage() {
        shop.imports("currency=EUR", """
                ID,Type,UGS,Nom,Publié,En stock\u00a0?,Stock,Tarif promo,Tarif régulier,Catégories,Nom de l’attribut 1,Valeur(s) de l’attribut 1
                11,simple,~,Bol,1,1,4,"9,90","12,50",Non classé,Taille,S
                """, 1, 0, 0, 0);

        assertThat(shop.stored("name", "price", "compare_at_price", "on_hand", "category", "attributes"))
                .containsExactly("Bol | 9.90 | 12.50 | 4 | - | {\"Taille\": \"S\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Tunnus,Laji,Koodi,Nimi,Hinta", "ID,Typ,Katalogové číslo,Jméno,Běžná cena"})
    void anUnknownLanguageIsNamedAsTheCause(String header) {
        shop.send("currency=EUR", header + "\n987654321,simple,~,Miska,5\n")
                .statusCode(400)
                .body("detail", containsString("language to English"));
    }

    @Test
    void aListOfRegularPricesKeepsTheSalePrices() {
        shop.imports("currency=EUR", PRICES, 3, 0, 0, 0);

        shop.imports("", "SKU,Regular price\n~-a,12\n~-b,7\n~-c,11\n", 0, 3, 0, 0);

        assertThat(shop.stored("price", "compare_at_price")).containsExactly("8 | 12", "7 | -", "11 | -");
    }

    @Test
    void aListOfSalePricesKeepsTheRegularPrices() {
        shop.imports("currency=EUR", PRICES, 3, 0, 0, 0);

        shop.imports("", "SKU,Sale price\n~-a,9\n~-b,\n~-c,6\n", 0, 3, 0, 0);

        assertThat(shop.stored("price", "compare_at_price")).containsExactly("9 | 10", "10 | -", "6 | 10");
    }
}
