package shop.catalog.product.search;

import static org.assertj.core.api.Assertions.assertThat;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.unique;
import static shop.catalog.product.search.Lists.ids;

import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.catalog.product.Products;

@QuarkusTest
class TextSearchApiTest {

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            Crème Brûlée Torch; CREME brulee; true
            Creme Brulee Torch; brûlée; true
            Straße Łódź; strasse lodz; true
            ЁЛКА; елк; true
            ＵＳＢ cable; usb; true
            Wireless Headphones; head wire; true
            Wireless Headphones; phones; false
            Wireless Headphones; wireless speaker; false
            Men's T-shirt; men's shirt; true
            无线蓝牙耳机; 耳机; true
            无线蓝牙耳机; 蓝牙耳; true
            无线蓝牙耳机; 牙; true
            无线蓝牙耳机; 机耳; false
            iPhone15手机壳; iphone 手机; true
            100% wool; 100%; true
            1000 threads; 100%; false
            1000 threads; %; false
            snake_skin; snake_s; true
            snakeXskin; snake_skin; false
            Plain mug; !&|:*()'\\; false
            Plain mug; mug' | 'x; false
            Plain mug; !mug:*; true
            """)
    void matchesByWordBeginnings(String name, String text, boolean matches) {
        String group = unique();
        long id = create("name", name, "group", group, "sku", group);

        assertThat(ids("q=" + text, "group=" + group).contains(id)).isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            Spare battery; batteries
            Plain T-shirt; tshirt
            Men's boots; mens boots
            Raincoat; rain coat
            Grüne Mütze; gruene muetze
            Herrenlederjacke; lederjacke
            Linen tablecloth; tabelcloth
            """)
    void matchesOtherFormsOfAWord(String name, String text) {
        String group = unique();
        long id = create("name", name, "group", group);

        assertThat(ids("q=" + text, "group=" + group)).containsExactly(id);
    }

    @Test
    void readsAttributesTagsCategoryLabelsAndEntities() {
        String parent = unique();
        String category = unique();
        Sql.shared().execute("""
                insert into dictionary_entry (dictionary, code, label, parent)
                values ('categories', ?, 'Outdoors', null), ('categories', ?, 'Outerwear', ?)
                """, parent, category, parent);
        long id = create(
                "category",
                category,
                "attributes",
                Map.of("Colour", "Teal"),
                "tags",
                List.of("summer"),
                "description",
                "<p>Caf&eacute; chic</p>");

        assertThat(ids("q=teal summer outerwear outdoors cafe", "category=" + category))
                .containsExactly(id);
    }

    @Test
    void aDraftNeitherMakesNorPreventsACorrection() {
        String group = unique();
        long published = create("name", "Xylorimba", "group", group);
        long draft = create("name", "Xylorimbo Sousaphone", "group", unique(), "published", false);

        assertThat(ids("q=sousaphonr")).isEmpty();
        assertThat(ids("q=xylorimbo", "group=" + group)).containsExactly(published);

        Products.patch(draft, "{\"published\": true}").statusCode(200);

        assertThat(ids("q=xylorimbo", "group=" + group)).isEmpty();
        assertThat(ids("q=sousaphonr")).containsExactly(draft);
    }

    @Test
    void putsTheBestMatchFirst() {
        String word = unique();
        long exact = create("name", word);
        long whole = create("name", "Case for " + word);
        long beginning = create("name", word + "s");
        long brand = create("brand", word);
        long description = create("description", "<p>Fits any " + word + ".</p>");

        assertThat(ids("q=" + word)).containsExactly(exact, whole, beginning, brand, description);
        assertThat(ids("q=" + word, "limit=1")).containsExactly(exact, whole, beginning, brand, description);
        assertThat(ids("q=" + word, "sort=newest", "limit=2"))
                .containsExactly(description, brand, beginning, whole, exact);
    }

    @Test
    void aSkuComesBeforeLongerOnes() {
        String sku = unique() + "-1";
        long exact = create("sku", sku.toUpperCase(Locale.ROOT));
        long longer = create("sku", sku + "0");

        assertThat(ids("q=" + sku)).containsExactly(exact, longer);
    }

    @Test
    void anOldNameMatchIsNotBuriedUnderNewDescriptions() {
        String word = unique();
        long named = create("name", "The " + word);
        Sql.shared()
                .execute(
                        "insert into product (sku, name, price, currency, description) select md5(? || n), 'Case', 1, 'EUR', ? from generate_series(1, 2500) n",
                        word,
                        word);

        Lists.awaitPlainSql();
        var page = Lists.page("q=" + word, "limit=2", "facets=brand");

        assertThat(page.getList("items.id", Long.class)).hasSize(2).startsWith(named);
        assertThat(page.getInt("facetBasis.products")).isEqualTo(2501);
    }

    @Test
    void aCommonWordStillCountsBesideARareOne() {
        String common = unique();
        String rare = unique();
        long both = create("name", rare + " " + common);
        long described = create("name", rare, "description", common);
        create("name", rare);
        // Whatever ids other tests took, these span most of them, and give the sample enough products.
        Sql.shared().execute("""
                insert into product (id, sku, name, price, currency)
                select last + n * (1 + last / 300), md5(? || n), ?, 1, 'EUR'
                from (select max(id) from product) ids (last), generate_series(1, 1000) n
                """, common, common);

        assertThat(ids("q=" + common + " " + rare)).containsExactly(both, described);
        assertThat(ids("q=" + common + " " + rare, "sort=newest", "facets=brand"))
                .containsExactly(described, both);
        Sql.shared().execute("delete from product where name = ?", common);
    }

    @Test
    void wordsFollowEditsAndLeaveOutMarkup() {
        String before = unique();
        String after = unique();
        long id = create("name", before, "description", "<blockquote>Sturdy</blockquote>");

        Products.patch(id, "{\"name\": \"" + after + "\"}").statusCode(200);

        assertThat(ids("q=" + before)).isEmpty();
        assertThat(ids("q=sturdy " + after)).containsExactly(id);
        assertThat(ids("q=blockquote " + after)).isEmpty();
    }

    @Test
    void theBestMatchingVariantStandsForItsGroup() {
        String word = unique();
        long best = create("name", "Blue " + word, "group", word);
        create("description", word, "group", word);

        assertThat(ids("q=" + word, "collapse=group", "limit=1")).containsExactly(best);
    }
}
