package shop.catalog.product.search.text;

import cacheguard.support.Unchecked;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.FixedBitSet;

/** Products' texts in an index in memory, by SKU. It never merges, so the words of deleted ones stay in it. */
final class TextIndex implements AutoCloseable {

    private static final String KEY = "key";

    private final TextSearch search;
    private final ProductTerms terms;
    private final IndexWriter writer = Unchecked.get(() -> new IndexWriter(
            new ByteBuffersDirectory(), new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE)));

    TextIndex(Language language) {
        search = new TextSearch(() -> language);
        terms = search.newTerms();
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
            terms.addTo(document, product);
            writer.updateDocument(new Term(KEY, product.sku()), document);
        }
        writer.flush();
        return this;
    }

    List<String> find(String text) throws IOException {
        return List.copyOf(scores(text).keySet());
    }

    /** The best first. */
    Map<String, Integer> scores(String text) throws IOException {
        try (DirectoryReader reader = DirectoryReader.open(writer)) {
            TextQuery query = search.query(text, reader);
            List<Map.Entry<String, Integer>> found = new ArrayList<>();
            for (LeafReaderContext leaf : reader.leaves()) {
                LeafReader segment = leaf.reader();
                FixedBitSet live = new FixedBitSet(segment.maxDoc());
                IntStream.range(0, live.length())
                        .filter(doc -> segment.getLiveDocs() == null
                                || segment.getLiveDocs().get(doc))
                        .forEach(live::set);
                TextQuery.Matches matches = query.match(segment, live);
                for (int doc = 0; doc < live.length(); doc++) {
                    if (matches.docs().get(doc)) {
                        found.add(Map.entry(
                                segment.storedFields().document(doc).get(KEY),
                                matches.ranks().applyAsInt(doc)));
                    }
                }
            }
            found.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
            Map<String, Integer> scores = new LinkedHashMap<>();
            found.forEach(match -> scores.put(match.getKey(), match.getValue()));
            return scores;
        }
    }

    @Override
    public void close() throws IOException {
        writer.rollback();
    }
}
