package shop.catalog.product.search.index;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.IOFunction;
import shop.catalog.product.Product;
import shop.catalog.product.search.text.TextSearch;

/** The index at one moment. Any thread may read it. */
public final class Snapshot {

    private final IndexReader reader;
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
        this.reader = reader;
        this.segments = segments;
        this.facets = facets;
        this.categories = categories;
        this.articles = articles;
        this.stamp = stamp;
        this.catchingUp = catchingUp;
    }

    /** Reads an index of only these products, to learn which of them a list would hold. It has no stock. */
    public <T> T ofOnly(List<Product> products, TextSearch text, IOFunction<Snapshot, T> reading) throws IOException {
        ProductDocuments documents = new ProductDocuments(text);
        try (IndexWriter writer =
                new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig().setCommitOnClose(false))) {
            for (Product product : products) {
                writer.addDocument(documents.of(IndexedProduct.of(product), categories));
            }
            try (DirectoryReader small = DirectoryReader.open(writer)) {
                List<Segment> few = new Amendments().applyTo(small);
                return reading.apply(new Snapshot(
                        small, few, new Facets(small, few), categories, documents.articles(), stamp, catchingUp));
            }
        }
    }

    public Facets facets() {
        return facets;
    }

    public IndexReader reader() {
        return reader;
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
}
