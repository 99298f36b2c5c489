package shop.catalog.product.search.text;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.NumericDocValuesField;
import shop.catalog.product.Html;

/**
 * Puts the terms under which products are found into their documents. The fields come analysed, so a writer needs no
 * analyser. For one thread.
 */
public final class ProductTerms {

    /** Only a draft's document has this value. */
    static final String DRAFT = "TEXT_OF_DRAFT";

    private static final int DESCRIPTION_LENGTH = 10_000;
    private static final int MAX_KNOWN_STEMS = 10_000;

    private record Text(String content, Place place) {}

    private record Terms(List<String> words, List<String> stems) {}

    private final Language language;
    private final UnaryOperator<String> stemmer;

    /** Products share most of their words, and stemming each anew is a sixth of a build. */
    private final Map<String, String> knownStems = new HashMap<>();

    /** Variants come one after another, and share most of their texts. */
    private Map<Text, Terms> ofLastProduct = Map.of();

    ProductTerms(Language language) {
        this.language = language;
        this.stemmer = language.stemmer();
    }

    public void addTo(Document document, ProductText product) {
        Map<String, Place> words = new HashMap<>(128);
        Map<String, Place> stems = new HashMap<>(128);
        Map<Text, Terms> ofProduct = new HashMap<>(32);
        for (Text text : texts(product)) {
            Terms known = ofLastProduct.get(text);
            Terms terms = known != null ? known : analyse(text);
            ofProduct.put(text, terms);
            terms.words.forEach(word -> words.put(word, text.place));
            terms.stems.forEach(stem -> stems.put(stem, text.place));
            terms.words.forEach(stems::remove);
        }
        ofLastProduct = ofProduct;
        document.add(TextField.WORDS.of(words));
        document.add(TextField.FORMS.of(stems));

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

    /** The best place comes last, so that it is the one which a word keeps. */
    private static List<Text> texts(ProductText product) {
        List<Text> texts = new ArrayList<>();
        if (product.description() != null) {
            texts.add(new Text(product.description(), Place.DESCRIPTION));
        }
        if (product.brand() != null) {
            texts.add(new Text(product.brand(), Place.DETAIL));
        }
        for (var details : List.of(product.attributeValues(), product.tags(), product.categoryLabels())) {
            details.forEach(detail -> texts.add(new Text(detail, Place.DETAIL)));
        }
        texts.add(new Text(product.name(), Place.NAME));
        return texts;
    }

    private Terms analyse(Text text) {
        boolean prose = text.place == Place.DESCRIPTION;
        // The space keeps <td>red</td><td><b>wool</b><i>cap</i> three words.
        String plain = prose
                ? Word.left(Html.toText(text.content.replace("<", " <")), DESCRIPTION_LENGTH)
                : decoded(text.content);
        List<Word> split = Word.split(plain);
        List<String> words = split.stream().map(Word::text).toList();
        List<String> forms = compounds(split, prose);
        List<Word> respelt = Word.respelt(plain, split);
        if (!respelt.equals(split)) {
            respelt.stream()
                    .map(Word::text)
                    .filter(not(Set.copyOf(words)::contains))
                    .forEach(forms::add);
            forms.addAll(compounds(respelt, prose));
        }
        forms.replaceAll(this::stem);
        for (String word : words) {
            String stem = stem(word);
            if (!stem.equals(word)) {
                forms.add(stem);
            }
        }
        return new Terms(words, forms);
    }

    private String stem(String word) {
        if (knownStems.size() > MAX_KNOWN_STEMS) {
            knownStems.clear();
        }
        return knownStems.computeIfAbsent(word, stemmer);
    }

    /** Words split or joined. A description joins only across punctuation: every pair would double the index. */
    private List<String> compounds(List<Word> split, boolean prose) {
        List<String> forms = new ArrayList<>();
        for (int i = 0; i < split.size(); i++) {
            String form = split.get(i).text();
            if (!prose) {
                forms.addAll(language.endings(form));
            }
            for (int next = i + 1; next < Math.min(split.size(), i + QueryWords.MOST_JOINED); next++) {
                Word word = split.get(next);
                if (!(word.attached() || (!prose && next == i + 1))
                        || !split.get(next - 1).joins(word)) {
                    break;
                }
                form = form.concat(word.text());
                forms.add(form);
            }
        }
        return forms;
    }

    /** Shops export names with entities, but what stands between angle brackets there is text. */
    private static String decoded(String text) {
        return Html.toText(text.replace('<', ' '));
    }
}
