package shop.catalog.product.search.index;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.SortedSetDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.search.index.IndexedProduct.Revision;
import shop.catalog.product.search.text.ProductText;
import shop.catalog.product.search.text.TextSearch;

/** Turns products into the documents of one index. For one thread. */
final class ProductDocuments {

    private final TextSearch text;

    /** Numbers the groups, so that a list collapses by array and not by hash. It keeps fingerprints, which are short. */
    private final BytesRefHash groups = new BytesRefHash();

    private int generation;

    ProductDocuments(TextSearch text) {
        this.text = text;
    }

    Document of(IndexedProduct product, CategoryTree categories) {
        Revision revision = product.revision();
        Document document = new Document();
        document.add(new StringField(Fields.KEY, Fields.key(revision.id()), Field.Store.NO));
        document.add(new NumericDocValuesField(Fields.ID, revision.id()));
        document.add(new NumericDocValuesField(Fields.OFFER, Offers.offer(product)));
        document.add(new NumericDocValuesField(Fields.ARTICLE, article(product.group())));
        document.add(new NumericDocValuesField(Fields.CONTENT, content(product, categories)));
        document.add(new NumericDocValuesField(Fields.VERSION, product.version()));
        document.add(new NumericDocValuesField(Fields.SIZE, product.size()));
        document.add(new NumericDocValuesField(Fields.REVISION, fingerprint(revision, categories)));
        document.add(new SortedDocValuesField(Fields.SORT_NAME, new BytesRef(TextSearch.sortName(product.name()))));
        if (revision.category() != null) {
            document.add(new SortedDocValuesField(Fields.SCOPE, new BytesRef(revision.category())));
        }
        addValue(document, Fields.SKU, product.sku(), false);
        addValue(document, Fields.GROUP, product.group(), false);
        addValue(document, Fields.BRAND, product.brand(), true);
        addValue(document, Fields.CATEGORY, revision.category(), true);
        product.tags().forEach(tag -> addValue(document, Fields.TAG, tag, true));
        product.attributes().forEach((name, value) -> addValue(document, Fields.ATTRIBUTE + name, value, true));
        text.addFields(
                document,
                new ProductText(
                        product.sku(),
                        product.name(),
                        product.brand(),
                        product.description(),
                        product.attributes().values(),
                        product.tags(),
                        categories.labels(revision.category()),
                        product.published()));
        return document;
    }

    /** Differs whenever the product's document would. */
    long fingerprint(Revision revision, CategoryTree categories) {
        return Hashing.farmHashFingerprint64()
                .newHasher()
                .putInt(generation)
                .putLong(revision.writer())
                .putBoolean(revision.inStock())
                .putBytes(String.join("\0", categories.labels(revision.category()))
                        .getBytes(StandardCharsets.UTF_8))
                .hash()
                .asLong();
    }

    /** Differs whenever the product's document would, in more than its {@link Amendments} can hold. */
    static long content(IndexedProduct product, CategoryTree categories) {
        String category = product.revision().category();
        StringBuilder all = new StringBuilder().append(product.size()).append(product.published());
        for (Collection<String> texts : List.of(
                Arrays.asList(
                        product.sku(),
                        product.name(),
                        product.description(),
                        product.brand(),
                        product.group(),
                        category),
                product.attributes().keySet(),
                product.attributes().values(),
                product.tags(),
                categories.labels(category))) {
            all.append(texts.size()).append('\0');
            texts.forEach(text -> all.append(text != null).append(text).append('\0'));
        }
        return Hashing.farmHashFingerprint64()
                .hashString(all, StandardCharsets.UTF_8)
                .asLong();
    }

    /** Changes every fingerprint, for a restored database that may give two transactions one number. */
    void distrustAll() {
        generation++;
    }

    /** The highest number that a group has. */
    int articles() {
        return groups.size();
    }

    private int article(@Nullable String group) {
        if (group == null) {
            return Columns.NO_ARTICLE;
        }
        int added = groups.add(new BytesRef(
                Hashing.farmHashFingerprint64().hashUnencodedChars(group).asBytes()));
        return added < 0 ? -added : added + 1;
    }

    private static void addValue(Document document, String name, @Nullable String value, boolean counted) {
        BytesRef term = value == null ? null : Fields.term(name, value);
        // Only plain SQL can write a longer one, which no URL could name.
        if (term != null && term.length <= IndexWriter.MAX_TERM_LENGTH) {
            document.add(new StringField(Fields.VALUES, term, Field.Store.NO));
            if (counted) {
                document.add(new SortedSetDocValuesField(Fields.COUNTED, term));
            }
        }
    }
}
