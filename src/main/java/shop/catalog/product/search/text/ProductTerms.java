package shop.catalog.product.search.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.NumericDocValuesField;
import shop.catalog.product.Html;

/** The terms under which one product is found. */
final class ProductTerms {

    /** Only a draft's document has this value. */
    static final String DRAFT = "TEXT_OF_DRAFT";

    private static final int DESCRIPTION_LENGTH = 10_000;

    private final Language language;
    private final Map<String, Place> words = new HashMap<>(128);
    private final Map<String, Place> forms = new HashMap<>(128);

    private ProductTerms(Language language) {
        this.language = language;
    }

    static void addTo(Document document, ProductText product, Language language, Map<String, String> knownStems) {
        ProductTerms terms = new ProductTerms(language);
        terms.read(product);
        document.add(TextField.WORDS.of(terms.words));
        document.add(TextField.FORMS.of(terms.stems(knownStems)));

        Map<String, Place> sku = new HashMap<>();
        Word.split(product.sku()).forEach(word -> sku.put(word.text(), Place.DETAIL));
        document.add(TextField.SKU.of(sku));

        Map<String, Place> whole = new HashMap<>();
        whole.put(Word.fold(product.sku()), Place.DETAIL);
        whole.put(Word.fold(product.name()), Place.NAME);
        document.add(TextField.WHOLE.of(whole));

        if (!product.published()) {
            document.add(new NumericDocValuesField(DRAFT, 1));
        }
    }

    private void read(ProductText product) {
        add(decoded(product.name()), Place.NAME);
        if (product.brand() != null) {
            add(decoded(product.brand()), Place.DETAIL);
        }
        for (var details : List.of(product.attributeValues(), product.tags(), product.categoryLabels())) {
            details.forEach(detail -> add(decoded(detail), Place.DETAIL));
        }
        if (product.description() != null) {
            // The space keeps <td>red</td><td><b>wool</b><i>cap</i> three words.
            String text = Html.toText(product.description().replace("<", " <"));
            add(Word.left(text, DESCRIPTION_LENGTH), Place.DESCRIPTION);
        }
    }

    private void add(String text, Place place) {
        List<Word> split = Word.split(text);
        split.forEach(word -> words.merge(word.text(), place, Place::better));
        addForms(split, place);
        List<Word> respelt = Word.respelt(text, split);
        if (!respelt.equals(split)) {
            addForms(respelt, place);
        }
    }

    /** In a description only punctuation is bridged: every pair of its words would double the index. */
    private void addForms(List<Word> split, Place place) {
        boolean prose = place == Place.DESCRIPTION;
        for (int i = 0; i < split.size(); i++) {
            String form = split.get(i).text();
            forms.merge(form, place, Place::better);
            if (!prose) {
                language.endings(form).forEach(ending -> forms.merge(ending, place, Place::better));
            }
            for (int next = i + 1; next < Math.min(split.size(), i + QueryWords.MOST_JOINED); next++) {
                Word word = split.get(next);
                if (!(word.attached() || (!prose && next == i + 1))
                        || !split.get(next - 1).joins(word)) {
                    break;
                }
                form = form.concat(word.text());
                forms.merge(form, place, Place::better);
            }
        }
    }

    private Map<String, Place> stems(Map<String, String> known) {
        UnaryOperator<String> stemmer = language.stemmer();
        Map<String, Place> stems = new HashMap<>(2 * forms.size());
        forms.forEach((form, place) -> stems.merge(known.computeIfAbsent(form, stemmer), place, Place::better));
        return stems;
    }

    /** Shops export names with entities, but what stands between angle brackets there is text. */
    private static String decoded(String text) {
        return Html.toText(text.replace('<', ' '));
    }
}
