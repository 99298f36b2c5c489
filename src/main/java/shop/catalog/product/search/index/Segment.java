package shop.catalog.product.search.index;

import java.io.IOException;
import java.util.Map;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.SortedSetDocValues;

/**
 * One part of a snapshot, with what is read of a few of its documents only.
 *
 * @param newVersions by id, of the products that have {@link Amendments}
 */
public record Segment(LeafReaderContext context, Columns columns, Offers offers, Map<Long, Long> newVersions) {

    public long version(int doc) throws IOException {
        Long amended = newVersions.get(columns.id(doc));
        return amended != null ? amended : number(Fields.VERSION, doc);
    }

    /** About how many bytes the product adds to a page. */
    public long size(int doc) throws IOException {
        return number(Fields.SIZE, doc);
    }

    /** The names by {@link Columns#nameRank}, for one thread. */
    public SortedDocValues names() throws IOException {
        return DocValues.getSorted(context.reader(), Fields.SORT_NAME);
    }

    SortedSetDocValues values() throws IOException {
        return DocValues.getSortedSet(context.reader(), Fields.COUNTED);
    }

    private long number(String field, int doc) throws IOException {
        return Columns.number(DocValues.getNumeric(context.reader(), field), doc);
    }
}
