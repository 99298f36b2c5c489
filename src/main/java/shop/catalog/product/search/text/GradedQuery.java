package shop.catalog.product.search.text;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreWeight;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Matches the products that have every word, and scores each by its {@link Grade}, from 1 for the worst.
 *
 * <p>Boolean queries could say the same, but would read a word's postings once for each grade.
 */
final class GradedQuery extends Query {

    private static final int GRADES = Grade.values().length;

    private final Lookup whole;
    private final List<List<Lookup>> words;

    GradedQuery(Lookup whole, List<List<Lookup>> words) {
        this.whole = whole;
        this.words = words;
    }

    @Override
    public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost) {
        return new ConstantScoreWeight(this, boost) {
            @Override
            public Scorer scorer(LeafReaderContext segment) throws IOException {
                return new GradeScorer(this, match(segment.reader()));
            }

            @Override
            public boolean isCacheable(LeafReaderContext segment) {
                return false;
            }
        };
    }

    /** For each grade, the documents that reach it. */
    private FixedBitSet[] match(LeafReader segment) throws IOException {
        FixedBitSet[] all = reaching(words.isEmpty() ? List.of() : words.get(0), segment, empty(segment));
        FixedBitSet[] word = words.size() > 1 ? empty(segment) : all;
        for (int i = 1; i < words.size() && !all[0].scanIsEmpty(); i++) {
            reaching(words.get(i), segment, word);
            for (int grade = 0; grade < GRADES; grade++) {
                all[grade].and(word[grade]);
                word[grade].clear();
            }
        }
        return reaching(List.of(whole), segment, all);
    }

    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this process.
    private static FixedBitSet[] reaching(List<Lookup> lookups, LeafReader segment, FixedBitSet[] docs)
            throws IOException {
        for (Lookup lookup : lookups) {
            lookup.find(segment, (postings, grades) -> {
                FixedBitSet[] byPlace = {
                    docs[grades.description().ordinal()],
                    docs[grades.detail().ordinal()],
                    docs[grades.name().ordinal()]
                };
                for (int doc = postings.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = postings.nextDoc()) {
                    byPlace[postings.freq() - 1].set(doc);
                }
                return false;
            });
        }
        for (int grade = GRADES - 1; grade > 0; grade--) {
            docs[grade - 1].or(docs[grade]);
        }
        return docs;
    }

    private static FixedBitSet[] empty(LeafReader segment) {
        FixedBitSet[] docs = new FixedBitSet[GRADES];
        for (int grade = 0; grade < GRADES; grade++) {
            docs[grade] = new FixedBitSet(segment.maxDoc());
        }
        return docs;
    }

    @Override
    public void visit(QueryVisitor visitor) {
        visitor.visitLeaf(this);
    }

    @Override
    public String toString(String field) {
        return whole + " or all of " + words;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GradedQuery query && whole.equals(query.whole) && words.equals(query.words);
    }

    @Override
    public int hashCode() {
        return Objects.hash(whole, words);
    }

    private static final class GradeScorer extends Scorer {

        private final FixedBitSet[] reaching;
        private final DocIdSetIterator matches;

        GradeScorer(Weight weight, FixedBitSet[] reaching) {
            super(weight);
            this.reaching = reaching;
            matches = new BitSetIterator(reaching[0], reaching[0].cardinality());
        }

        @Override
        public float score() {
            int score = GRADES;
            while (!reaching[score - 1].get(docID())) {
                score--;
            }
            return score;
        }

        @Override
        public float getMaxScore(int upTo) {
            return GRADES;
        }

        @Override
        public int docID() {
            return matches.docID();
        }

        @Override
        public DocIdSetIterator iterator() {
            return matches;
        }
    }
}
