package shop.catalog.product.search.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shop.catalog.product.search.text.TextIndex.described;
import static shop.catalog.product.search.text.TextIndex.named;

import cacheguard.http.problem.ProblemException;
import cacheguard.support.Unchecked;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSearchTest {

    @AutoClose
    private final TextIndex index = new TextIndex(Language.ENGLISH);

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            Fußmatte; fussmatte; true
            Smørrebrød; smorrebrod; true
            Łóżko; lozko; true
            Đồng hồ; dong ho; true
            Œuf; oeuf; true
            Sarı ışık; sari isik; true
            ΚΑΦΕΣ; καφές; true
            Bottle 1.5 l; 5; true
            Bottle 1.5 l; 15; false
            Cable <USB>; usb; true
            无线蓝牙耳机; 蓝牙耳机; true
            无线蓝牙耳机; 蓝色耳机; false
            ワイヤレスイヤホン; イヤホン; true
            𠮷野家; 𠮷野; true
            !!!; !!!; true
            Plain mug; !!!; false
            Running shoe; shoes; true
            Gift box; boxes; true
            Camera lens; lenses; true
            Trail run; running; true
            Spare batteries; battery; true
            Wool scarf; scarves; true
            Steak knives; knife; true
            Work glove; gloves; true
            Plain T-shirt; tshirts; true
            Plain tshirt; t-shirt; true
            Men's boots; mens boot; true
            Mens boots; men’s; true
            Rain coat; raincoat; true
            Raincoat; rain coats; true
            Coat for rain; raincoat; false
            iPhone 15; iphone15; true
            Flask 500ml; 500 ml; true
            H & M; hm; true
            HM; h&m; true
            Rote Mütze; muetze; true
            Rote Muetze; mütze; true
            Kinderregenjacke; regenjacke; true
            Kinderregenjacke; kinder regen jacke; true
            Linen jacket; jaket; true
            Linen jacket; jackket; true
            Linen jacket; jcaket; true
            Linen jacket; kacket; true
            Linen jacket; linnen jakets; true
            Linen jacket; jakke; false
            Running shoes; runnign; true
            Plain T-shirt; tshrit; true
            Plain T-shirt; t-shrit; true
            Desk lamp; lmap; true
            Door mats; hats; false
            Plain mug; mog; false
            Model X200; x201; false
            """)
    void aName(String name, String text, boolean matches) throws IOException {
        assertThat(index.put(named("1", name)).find(text)).hasSize(matches ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <p class="lead">Cr&egrave;me &amp; caf&#233;</p> | creme cafe | true
            <p class="lead">Cr&egrave;me &amp; caf&#233;</p> | lead       | false
            <p class="lead">Cr&egrave;me &amp; caf&#233;</p> | amp        | false
            soft&nbsp;wool                                   | nbsp       | false
            <b>red</b><i>wool</i>                            | wool       | true
            <style>p {color: teal}</style><!-- teal -->Cap   | teal       | false
            for loads <5 kg and >2 kg                        | 5 kg       | true
            if a<b then wool                                 | wool       | true
            R&D tested                                       | d tested   | true
            a non-stick coat                                 | nonstick   | true
            two spare straps                                 | strapp     | true
            """)
    void aDescription(String html, String text, boolean matches) throws IOException {
        assertThat(index.put(described("1", "Item", html)).find(text)).hasSize(matches ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            DANISH, Blå stol, stole, true
            DUTCH, Houten stoel, stoelen, true
            FRENCH, Cheval de bois, chevaux, true
            GERMAN, Gartenstuhl, Stühle, true
            ITALIAN, Scarpa rossa, scarpe rosse, true
            NORWEGIAN, Smørkniv, knivene, true
            PORTUGUESE, Sapato preto, sapatas pretas, true
            SPANISH, Pantalón, pantalones, true
            SWEDISH, Stol, stolar, true
            ENGLISH, Stol, stolar, false
            NONE, Gift box, boxes, false
            """)
    void aLanguage(Language language, String name, String text, boolean matches) throws IOException {
        try (TextIndex foreign = new TextIndex(language)) {
            assertThat(foreign.put(named("1", name)).scores(text).values())
                    .as("better than a typo")
                    .filteredOn(score -> score > 2)
                    .hasSize(matches ? 1 : 0);
        }
    }

    @Test
    void readsEveryTextOfAProduct() throws IOException {
        index.put(new ProductText(
                "AB-17",
                "Caf&eacute; jacket",
                "Salt &amp; Co",
                "<br>".repeat(3000) + "lined " + "x ".repeat(5000) + "beyond",
                List.of("Teal"),
                List.of("summer"),
                List.of("Clothing", "Outerwear"),
                true));

        assertThat(index.find("ab 17 cafe salt lined teal summer clothing outerwear"))
                .containsExactly("AB-17");
        assertThat(index.find("amp")).isEmpty();
        assertThat(index.find("beyond")).isEmpty();
    }

    @Test
    void exactMatchesComeBeforeTolerantOnes() throws IOException {
        index.put(
                described("1", "Polish", "For any boot"),
                named("2", "Rubber boot"),
                described("3", "Socks", "For boots"),
                new ProductText("4", "Clog", null, null, List.of(), List.of("boots"), List.of(), true),
                named("5", "Bootstrap"),
                named("6", "Rubber boots"),
                named("7", "Boots"));

        assertThat(index.find("boots")).containsExactly("7", "6", "5", "4", "3", "2", "1");
        assertThat(index.find("rubber boots")).containsExactly("6", "2");
        assertThat(index.find("bootz")).containsExactly("2", "6", "7", "1", "3", "4");
    }

    @Test
    void aFormInTheNameCountsAlthoughTheDescriptionHasItAsAWord() throws IOException {
        index.put(described("1", "Top", "A tshirt"), described("2", "T-shirt", "A tshirt"));

        assertThat(index.find("tshirts")).containsExactly("2", "1");
    }

    @Test
    void aRareWordFindsItsFewAmongTheManyOfACommonOne() throws IOException {
        index.put(IntStream.range(0, 2000)
                .mapToObj(n -> described("n" + n, n % 500 < 2 ? "Teak" : "Oak", n % 2 == 0 ? "A chair" : "A table"))
                .toArray(ProductText[]::new));

        assertThat(index.find("teak chair")).containsExactly("n0", "n500", "n1000", "n1500");
        assertThat(index.scores("chair teak")).isEqualTo(index.scores("teak chair"));
    }

    @Test
    void initialsFindTheirBrandFirst() throws IOException {
        index.put(
                named("1", "Hand mixer"),
                new ProductText("2", "Scarf", "H&M", null, List.of(), List.of(), List.of(), true));

        assertThat(index.find("h&m")).containsExactly("2", "1");
    }

    @Test
    void aSkuIsNeverCorrected() throws IOException {
        index.put(named("SKIRT-42", "Skirt"), named("TEAPOT-BLACK", "Black kettle"), named("MUG-1001", "Mug"));

        assertThat(index.find("shirt")).containsExactly("SKIRT-42");
        assertThat(index.find("SHIRT-42")).isEmpty();
        assertThat(index.find("TEAPOT-BLOCK")).isEmpty();
        assertThat(index.find("teapit")).isEmpty();
        assertThat(index.find("TEAPOTS-BLACK")).isEmpty();
        assertThat(index.find("MUG-1002")).isEmpty();
    }

    @Test
    void onlyAWordThatNoPublishedProductHasIsATypo() throws IOException {
        index.put(named("1", "Skirt"), named("2", "Shirt"));
        assertThat(index.find("shirt")).containsExactly("2");

        index.put(named("2", "Blouse"));
        assertThat(index.find("shirt")).containsExactly("1");

        index.put(new ProductText("3", "Shirt", null, null, List.of(), List.of(), List.of(), false));
        assertThat(index.find("shirt")).as("as a writer sees it").containsExactly("3", "1");
    }

    @Test
    void aGradeIsTheSameWhateverElseIsIndexed() throws IOException {
        index.put(named("own", "Storm lantern"));
        List<String> texts = List.of("lantern", "lant", "lanterns", "storm lanter", "lanternж");
        List<Integer> before = ownScores(texts);

        // Over a hundred other words within one edit, and so more than Lucene's fuzzy query would keep.
        ProductText[] others = IntStream.concat(IntStream.range(0x561, 0x587), IntStream.range(0x1200, 0x1249))
                .mapToObj(letter -> named("p" + letter, "lantern" + Character.toString(letter)))
                .toArray(ProductText[]::new);
        index.put(others).put(others);

        assertThat(ownScores(texts)).doesNotContainNull().isEqualTo(before);
        assertThat(index.find("lanternж")).hasSize(others.length + 1);
    }

    @Test
    void theLongestTextsFit() throws IOException {
        String swelling = "ﷺ".repeat(500);
        index.put(named("1", swelling), named("2", "a".repeat(60)));

        assertThat(index.find("صلى")).containsExactly("1");
        assertThat(index.find("a".repeat(40) + "b")).containsExactly("2");
        assertThat(index.find("a ".repeat(32))).containsExactly("2");
        assertThatThrownBy(() -> index.find("a ".repeat(33))).isInstanceOf(ProblemException.class);
        assertThat(TextSearch.sortName("É" + "𠮷".repeat(200))).isEqualTo("e" + "𠮷".repeat(99));
    }

    private List<Integer> ownScores(List<String> texts) {
        return texts.stream()
                .map(text -> Unchecked.get(() -> index.scores(text)))
                .map(scores -> scores.get("own"))
                .toList();
    }
}
