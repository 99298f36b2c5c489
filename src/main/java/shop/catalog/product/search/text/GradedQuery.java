package shop.catalog.product.search.text;

import java.io.IOException;
import java.util.Arrays;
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
import org.jspecify.annotations.Nullable;

/**
 * Matches the products that have every word, and scores each by its {@link Grade}, from 1 for the worst.
 *
 * <p>Boolean queries could say the same, but would read a word's postings once for each grade.
 */
final class GradedQuery extends Query {

    private static final int GRADES = Grade.values().length;
    private static final byte[] NONE = new byte[1024];

    /** The best grade has no bit of its own in a byte. No other has the second bit without the first. */
    private static final byte EXACT = 0b10;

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

    /** For each document, a bit for each grade that it reaches. So OR gives the better of two, and AND the worse. */
    private byte[] match(LeafReader segment) throws IOException {
        byte[] all = reached(words.isEmpty() ? List.of() : words.get(0), segment);
        for (int i = 1; i < words.size() && nextMatch(all, 0) != DocIdSetIterator.NO_MORE_DOCS; i++) {
            byte[] word = reached(words.get(i), segment);
            for (int doc = 0; doc < all.length; doc++) {
                all[doc] &= word[doc];
            }
        }
        whole.find(segment, (postings, grades) -> {
            for (int doc = postings.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = postings.nextDoc()) {
                all[doc] = EXACT;
            }
            return false;
        });
        return all;
    }

    private static byte[] reached(List<Lookup> lookups, LeafReader segment) throws IOException {
        byte[] docs = new byte[segment.maxDoc()];
        for (Lookup lookup : lookups) {
            lookup.find(segment, (postings, grades) -> {
                byte[] byPlace = {bits(grades.description()), bits(grades.detail()), bits(grades.name())};
                for (int doc = postings.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = postings.nextDoc()) {
                    docs[doc] |= byPlace[postings.freq() - 1];
                }
                return false;
            });
        }
        return docs;
    }

    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this process.
    private static byte bits(Grade grade) {
        return (byte) ((2 << grade.ordinal()) - 1);
    }

    private static int nextMatch(byte[] docs, int from) {
        for (int doc = from; doc < docs.length; doc += NONE.length) {
            int length = Math.min(NONE.length, docs.length - doc);
            int skipped = docs[doc] != 0 ? 0 : Arrays.mismatch(docs, doc, doc + length, NONE, 0, length);
            if (skipped >= 0) {
                return doc + skipped;
            }
        }
        return DocIdSetIterator.NO_MORE_DOCS;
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

        private final byte[] reached;
        private int doc = -1;

        GradeScorer(Weight weight, byte[] reached) {
            super(weight);
            this.reached = reached;
        }

        @Override
        public float score() {
            return reached[doc] == EXACT ? GRADES : Integer.bitCount(Byte.toUnsignedInt(reached[doc]));
        }

        @Override
        public float getMaxScore(int upTo) {
            return GRADES;
        }

        @Override
        public int docID() {
            return doc;
        }

        @Override
        public DocIdSetIterator iterator() {
            return new DocIdSetIterator() {
                @Override
                public int docID() {
                    return doc;
                }

                @Override
                public int nextDoc() {
                    return advance(doc + 1);
                }

                @Override
                public int advance(int target) {
                    doc = nextMatch(reached, target);
                    return doc;
                }

                @Override
                public long cost() {
                    return reached.length;
                }
            };
        }
    }
}
