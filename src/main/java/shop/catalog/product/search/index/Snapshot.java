package shop.catalog.product.search.index;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOFunction;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Product;
import shop.catalog.product.search.text.TextSearch;

/** The index at one moment. Any thread may read it. */
public final class Snapshot {

    /** Takes the matches of one segment. */
    public interface Matches {
        void add(int doc, int grade) throws IOException;
    }

    private final IndexSearcher searcher;
    private final List<Segment> segments;
    private final CategoryTree categories;
    private final int articles;
    private final long stamp;
    private final boolean catchingUp;
    private final Facets facets;

    Snapshot(
            IndexReader reader,
            List<Segment> segments,
            Facets facets,
            CategoryTree categories,
            int articles,
            long stamp,
            boolean catchingUp) {
        this.searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
        this.segments = segments;
        this.facets = facets;
        this.categories = categories;
        this.articles = articles;
        this.stamp = stamp;
        this.catchingUp = catchingUp;
    }

    /** Reads an index of only these products, to learn which of them a list would hold. */
    public <T> T ofOnly(List<Product> products, boolean inStock, TextSearch text, IOFunction<Snapshot, T> reading)
            throws IOException {
        ProductDocuments documents = new ProductDocuments(text);
        try (IndexWriter writer =
                new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig().setCommitOnClose(false))) {
            for (Product product : products) {
                writer.addDocument(documents.of(IndexedProduct.of(product, inStock), categories));
            }
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                List<Segment> few = new Amendments().applyTo(reader);
                return reading.apply(new Snapshot(
                        reader, few, new Facets(reader, few), categories, documents.articles(), stamp, catchingUp));
            }
        }
    }

    /** Visits every match. Its grade is its score if that is asked for, and otherwise 0. */
    public void search(Query query, boolean graded, IOFunction<Segment, Matches> visitor) throws IOException {
        Weight weight = searcher.createWeight(
                searcher.rewrite(query), graded ? ScoreMode.COMPLETE : ScoreMode.COMPLETE_NO_SCORES, 1);
        for (Segment segment : segments) {
            BulkScorer scorer = weight.bulkScorer(segment.context());
            if (scorer != null) {
                Bits live = segment.context().reader().getLiveDocs();
                scorer.score(new Visit(visitor.apply(segment), graded), live, 0, DocIdSetIterator.NO_MORE_DOCS);
            }
        }
    }

    public Facets facets() {
        return facets;
    }

    public IndexSearcher searcher() {
        return searcher;
    }

    public List<Segment> segments() {
        return segments;
    }

    public CategoryTree categories() {
        return categories;
    }

    /** The highest {@link Columns#article}. */
    public int articles() {
        return articles;
    }

    /** The position in the change log up to which every change by key is applied. */
    public long stamp() {
        return stamp;
    }

    /** Whether a change to all products is still being applied. */
    public boolean catchingUp() {
        return catchingUp;
    }

    IndexReader reader() {
        return searcher.getIndexReader();
    }

    private static final class Visit implements LeafCollector {

        private final Matches matches;
        private final boolean graded;
        private @Nullable Scorable scorer;

        Visit(Matches matches, boolean graded) {
            this.matches = matches;
            this.graded = graded;
        }

        @Override
        public void setScorer(Scorable scorer) {
            this.scorer = graded ? scorer : null;
        }

        @Override
        public void collect(int doc) throws IOException {
            matches.add(doc, scorer == null ? 0 : (int) scorer.score());
        }
    }
}
