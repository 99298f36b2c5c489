package shop.catalog.product.search.text;

import cacheguard.http.problem.ProblemException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import shop.catalog.product.search.text.Lookup.Grades;

/** The words of a query, and the ways in which each can match. */
final class QueryWords {

    static final int MOST_JOINED = 3;

    private static final int MAX_WORDS = 32;
    /** The h of h&m says little about a hand mixer. */
    private static final Grades INITIAL = new Grades(Grade.DESCRIPTION, Grade.DESCRIPTION, Grade.DESCRIPTION);

    private final List<Word> words;
    private final List<Word> respelt;
    private final UnaryOperator<String> stemmer;
    private final List<String> stems;

    QueryWords(String text, Language language) {
        words = Word.split(text);
        if (words.size() > MAX_WORDS) {
            throw ProblemException.invalid("q", "must have at most " + MAX_WORDS + " words");
        }
        respelt = Word.respelt(text, words);
        stemmer = language.stemmer();
        stems = words.stream().map(Word::text).map(stemmer).toList();
    }

    int size() {
        return words.size();
    }

    /** Every way but by a typo. */
    List<Lookup> lookups(int index) {
        String word = words.get(index).text();
        Grades longer = word.length() == 1 && withAttached(index).size() > 1 ? INITIAL : Grades.BEGINNING;
        List<Lookup> lookups = new ArrayList<>();
        lookups.add(new Lookup.Beginning(TextField.WORDS, new BytesRef(word), longer));
        lookups.add(new Lookup.Beginning(TextField.SKU, new BytesRef(word), longer));
        for (String stem : allStems(index)) {
            lookups.add(new Lookup.Whole(TextField.FORMS, new BytesRef(stem), Grades.FORM));
            if (!stem.equals(word)) {
                lookups.add(new Lookup.Whole(TextField.WORDS, new BytesRef(stem), Grades.FORM));
            }
        }
        return lookups;
    }

    List<Lookup> typos(int index) {
        String word = words.get(index).text();
        if (word.length() < Lookup.Typo.SHORTEST || looksLikeCode(withAttached(index))) {
            return List.of();
        }
        CompiledAutomaton near = Lookup.Typo.near(word);
        String stem = stems.get(index);
        if (stem.equals(word) || stem.length() < Lookup.Typo.SHORTEST) {
            return List.of(new Lookup.Typo(TextField.WORDS, near), new Lookup.Typo(TextField.FORMS, near));
        }
        CompiledAutomaton nearStem = Lookup.Typo.near(stem);
        return List.of(
                new Lookup.Typo(TextField.WORDS, near),
                new Lookup.Typo(TextField.WORDS, nearStem),
                new Lookup.Typo(TextField.FORMS, nearStem));
    }

    /** As SHIRT-42 and BELT-RED do, but not T-shirt or men's. */
    private static boolean looksLikeCode(List<Word> parts) {
        return !parts.stream().map(Word::text).allMatch(Word::isLetters)
                || parts.stream().filter(part -> part.text().length() > 1).count() > 1;
    }

    /** Of the word, of the word respelt, and of each run of neighbours that includes it, written as one. */
    private Set<String> allStems(int index) {
        Set<String> all = new LinkedHashSet<>(List.of(stems.get(index)));
        if (index < respelt.size() && !respelt.get(index).equals(words.get(index))) {
            all.add(stemmer.apply(respelt.get(index).text()));
        }
        for (int first = Math.max(0, index - MOST_JOINED + 1); first <= index; first++) {
            StringBuilder joined = new StringBuilder();
            for (int last = first; last < Math.min(words.size(), first + MOST_JOINED); last++) {
                if (last > first && !words.get(last - 1).joins(words.get(last))) {
                    break;
                }
                joined.append(words.get(last).text());
                if (last >= index && last > first) {
                    all.add(stemmer.apply(joined.toString()));
                }
            }
        }
        return all;
    }

    /** The word with those that no space parts from it. */
    private List<Word> withAttached(int index) {
        int first = index;
        while (words.get(first).attached()) {
            first--;
        }
        int end = index + 1;
        while (end < words.size() && words.get(end).attached()) {
            end++;
        }
        return words.subList(first, end);
    }
}
