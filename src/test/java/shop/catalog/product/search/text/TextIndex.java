package shop.catalog.product.search.text;

import cacheguard.support.Unchecked;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Products' texts in an index in memory, by SKU. It never merges, so the words of deleted ones stay in it. */
final class TextIndex implements AutoCloseable {

    private static final String KEY = "key";

    private final TextSearch search;
    private final IndexWriter writer = Unchecked.get(() -> new IndexWriter(
            new ByteBuffersDirectory(), new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE)));

    TextIndex(Language language) {
        search = new TextSearch(() -> language);
    }

    static ProductText named(String sku, String name) {
        return described(sku, name, null);
    }

    static ProductText described(String sku, String name, String description) {
        return new ProductText(sku, name, null, description, List.of(), List.of(), List.of(), true);
    }

    /** Each call makes a segment. */
    TextIndex put(ProductText... products) throws IOException {
        for (ProductText product : products) {
            Document document = new Document();
            document.add(new StringField(KEY, product.sku(), Field.Store.YES));
            search.addFields(document, product);
            writer.updateDocument(new Term(KEY, product.sku()), document);
        }
        writer.flush();
        return this;
    }

    List<String> find(String text) throws IOException {
        return List.copyOf(scores(text).keySet());
    }

    /** The best first. */
    Map<String, Float> scores(String text) throws IOException {
        try (DirectoryReader reader = DirectoryReader.open(writer)) {
            IndexSearcher searcher = new IndexSearcher(reader);
            Map<String, Float> scores = new LinkedHashMap<>();
            for (ScoreDoc hit : searcher.search(search.query(text, searcher), 1000).scoreDocs) {
                scores.put(searcher.storedFields().document(hit.doc).get(KEY), hit.score);
            }
            return scores;
        }
    }

    @Override
    public void close() throws IOException {
        writer.rollback();
    }
}
