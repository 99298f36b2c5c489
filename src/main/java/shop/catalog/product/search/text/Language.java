package shop.catalog.product.search.text;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.NorwegianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;

/** How a language forms its words. Lucene has stemmers for some twenty more. */
public enum Language {
    DANISH,
    DUTCH,
    ENGLISH,
    FRENCH,
    GERMAN,
    ITALIAN,
    NORWEGIAN,
    PORTUGUESE,
    SPANISH,
    SWEDISH,
    NONE;

    /** Gives the stems of folded words, to one thread. */
    UnaryOperator<String> stemmer() {
        return switch (this) {
            case DANISH -> using(new DanishStemmer());
            case DUTCH -> using(new DutchStemmer());
            case ENGLISH -> {
                UnaryOperator<String> snowball = using(new EnglishStemmer());
                yield word -> snowball.apply(withoutVes(word));
            }
            case FRENCH -> using(new FrenchStemmer());
            case GERMAN -> using(new GermanStemmer());
            case ITALIAN -> using(new ItalianStemmer());
            case NORWEGIAN -> using(new NorwegianStemmer());
            case PORTUGUESE -> using(new PortugueseStemmer());
            case SPANISH -> using(new SpanishStemmer());
            case SWEDISH -> using(new SwedishStemmer());
            case NONE -> word -> word;
        };
    }

    /** The endings that may be words of their own, since a compound ends in what it is: a Lederjacke is a Jacke. */
    List<String> endings(String word) {
        int shortestCompound = switch (this) {
            case DANISH, DUTCH, GERMAN, NORWEGIAN, SWEDISH -> 7;
            default -> 15;
        };
        return word.length() < shortestCompound || !Word.isLetters(word)
                ? List.of()
                : IntStream.rangeClosed(3, word.length() - 4)
                        .mapToObj(word::substring)
                        .toList();
    }

    private static UnaryOperator<String> using(SnowballStemmer stemmer) {
        return word -> {
            // Numbers and model names have no endings, and are most of the words that a catalog has only once.
            if (Character.isDigit(word.charAt(word.length() - 1))) {
                return word;
            }
            stemmer.setCurrent(word);
            stemmer.stem();
            return stemmer.getCurrent();
        };
    }

    /** Snowball knows no plurals like knives, scarves and shelves. */
    private static String withoutVes(String word) {
        return word.endsWith("ves")
                ? word.replaceFirst("knives$", "knife").replaceFirst("(scar|shel|lea|loa|hal|cal|wol)ves$", "$1f")
                : word;
    }
}
