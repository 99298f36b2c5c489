package shop.catalog.product.search.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import org.apache.lucene.document.BinaryDocValuesField;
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
import shop.catalog.product.search.text.ProductTerms;
import shop.catalog.product.search.text.ProductText;
import shop.catalog.product.search.text.TextSearch;

/** Turns products into the documents of one index. For one thread. */
final class ProductDocuments {

    private final ProductTerms terms;

    /** Numbers the groups, so that a list collapses by array and not by hash. It keeps fingerprints, which are short. */
    private final BytesRefHash groups = new BytesRefHash();

    ProductDocuments(TextSearch text) {
        this.terms = text.newTerms();
    }

    Document of(IndexedProduct product, CategoryTree categories) {
        Revision revision = product.revision();
        Document document = new Document();
        document.add(new StringField(Fields.KEY, Fields.key(revision.id()), Field.Store.NO));
        document.add(new NumericDocValuesField(Fields.ID, revision.id()));
        fieldsOf(revision.offer()).forEach(document::add);
        document.add(new NumericDocValuesField(Fields.ARTICLE, article(product.group())));
        document.add(new NumericDocValuesField(Fields.CONTENT, content(revision, categories)));
        document.add(new NumericDocValuesField(Fields.SIZE, product.size()));
        document.add(new SortedDocValuesField(Fields.SORT_NAME, new BytesRef(TextSearch.sortName(product.name()))));
        if (revision.category() != null) {
            document.add(new SortedDocValuesField(Fields.SCOPE, new BytesRef(revision.category())));
        }
        addValue(document, Fields.SKU, product.sku(), false);
        addValue(document, Fields.GROUP, product.group(), false);
        revision.currencies().forEach(currency -> addValue(document, Fields.CURRENCY, currency, false));
        addValue(document, Fields.BRAND, product.brand(), true);
        addValue(document, Fields.CATEGORY, revision.category(), true);
        product.tags().forEach(tag -> addValue(document, Fields.TAG, tag, true));
        product.attributes().forEach((name, value) -> addValue(document, Fields.ATTRIBUTE + name, value, true));
        terms.addTo(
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

    /** Markets that a document had before may stay in it, since a flag says whether to read them. */
    static List<Field> fieldsOf(Offer offer) {
        Field version = new NumericDocValuesField(Fields.VERSION, offer.version());
        Field summary = new NumericDocValuesField(Fields.OFFER, offer.summary());
        return offer.markets().length == 0
                ? List.of(version, summary)
                : List.of(version, summary, new BinaryDocValuesField(Fields.MARKETS, offer.markets()));
    }

    /** Differs whenever the product's document would, in more than its {@link Offer}. */
    static long content(Revision revision, CategoryTree categories) {
        String rest = revision.currencies() + String.join("\0", categories.labels(revision.category()));
        return revision.checksum()
                ^ Hashing.farmHashFingerprint64().hashString(rest, UTF_8).asLong();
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
