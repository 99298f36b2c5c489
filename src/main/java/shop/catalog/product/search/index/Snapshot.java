package shop.catalog.product.search.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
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
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.StringHelper;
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
    private final List<Segment> segments = new ArrayList<>();
    private final CategoryTree categories;
    private final int articles;
    private final long stamp;
    private final boolean catchingUp;
    private final Map<String, FacetValues> facets = new ConcurrentHashMap<>();
    private volatile @Nullable List<String> attributes;

    Snapshot(IndexReader reader, CategoryTree categories, int articles, long stamp, boolean catchingUp)
            throws IOException {
        this.searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
        for (LeafReaderContext leaf : reader.leaves()) {
            segments.add(new Segment(leaf, Columns.of(leaf.reader())));
        }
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
                return reading.apply(new Snapshot(reader, categories, documents.articles(), stamp, catchingUp));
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

    public FacetValues facet(String name) throws IOException {
        FacetValues values = facets.get(name);
        if (values == null) {
            values = new FacetValues(segments, name);
            // A caller may name anything.
            if (values.size() > 0) {
                facets.put(name, values);
            }
        }
        return values;
    }

    /** Names the facet of every attribute that some product has, or lately had. */
    public List<String> attributeFacets() throws IOException {
        List<String> names = attributes;
        if (names == null) {
            names = new ArrayList<>();
            Terms terms = MultiTerms.getTerms(reader(), Fields.VALUES);
            TermsEnum term = terms == null ? TermsEnum.EMPTY : terms.iterator();
            BytesRef prefix = new BytesRef(Fields.ATTRIBUTE);
            BytesRef next = prefix;
            while (term.seekCeil(next) != TermsEnum.SeekStatus.END && StringHelper.startsWith(term.term(), prefix)) {
                String text = term.term().utf8ToString();
                String name = text.substring(0, text.indexOf('\0'));
                names.add(name);
                next = Fields.afterTerms(name);
            }
            attributes = names;
        }
        return names;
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

    boolean showsTheSameAs(Snapshot other) {
        return reader().equals(other.reader()) && stamp == other.stamp && catchingUp == other.catchingUp;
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
            matches.add(doc, scorer == null ? 0 : Math.round(scorer.score()));
        }
    }
}
