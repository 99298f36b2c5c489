package shop.catalog.product.search.text;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** Puts a product's text into the index, and finds it there. */
@Singleton
public class TextSearch {

    private static final int SORT_NAME_LENGTH = 100;

    private final Language language;

    public TextSearch(TextConfig config) {
        language = config.language();
    }

    /** What {@code sort=name} compares, by its UTF-8 bytes. */
    public static String sortName(String name) {
        return Word.left(Word.fold(name), SORT_NAME_LENGTH);
    }

    public ProductTerms newTerms() {
        return new ProductTerms(language);
    }

    /**
     * A match's grade depends on the product and the text alone.
     *
     * <p>Only a word that no published product has is taken for a typo, so that shirts are not mixed with skirts. A
     * change to any product can therefore change what a search finds, whatever its filters.
     */
    public TextQuery query(String text, IndexReader index) {
        QueryWords words = new QueryWords(text, language);
        List<List<Lookup>> all = new ArrayList<>();
        Set<List<Lookup>> seen = new HashSet<>();
        for (int i = 0; i < words.size(); i++) {
            List<Lookup> lookups = new ArrayList<>(words.lookups(i));
            if (!seen.add(List.copyOf(lookups))) {
                // A repeated word finds the same again.
                continue;
            }
            if (!findPublished(lookups, index)) {
                lookups.addAll(words.typos(i));
            }
            all.add(lookups);
        }
        BytesRef whole = new BytesRef(Word.fold(text.strip()));
        return new TextQuery(new Lookup.Whole(TextField.WHOLE, whole, Lookup.Grades.EXACT), all);
    }

    private static boolean findPublished(List<Lookup> lookups, IndexReader index) {
        try {
            for (LeafReaderContext segment : index.leaves()) {
                for (Lookup lookup : lookups) {
                    if (lookup.find(segment.reader(), (postings, grades) -> hasPublished(postings, segment.reader()))) {
                        return true;
                    }
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean hasPublished(PostingsEnum postings, LeafReader segment) throws IOException {
        Bits live = segment.getLiveDocs();
        NumericDocValues drafts = DocValues.getNumeric(segment, ProductTerms.DRAFT);
        for (int doc = postings.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = postings.nextDoc()) {
            if ((live == null || live.get(doc)) && !drafts.advanceExact(doc)) {
                return true;
            }
        }
        return false;
    }
}
