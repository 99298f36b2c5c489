package shop.catalog.product.search.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** The facets of one reader, each worked out when it is first asked for. Snapshots of the same reader share them. */
public final class Facets {

    private final IndexReader reader;
    private final List<Segment> segments;
    private final Map<String, FacetValues> byName = new ConcurrentHashMap<>();
    private volatile @Nullable List<String> attributes;

    Facets(IndexReader reader, List<Segment> segments) {
        this.reader = reader;
        this.segments = segments;
    }

    public FacetValues named(String name) throws IOException {
        FacetValues values = byName.get(name);
        if (values == null) {
            values = new FacetValues(segments, name);
            // A caller may name anything.
            if (values.size() > 0) {
                byName.put(name, values);
            }
        }
        return values;
    }

    /** Names the facet of every attribute that some product has, or lately had. */
    public List<String> ofAttributes() throws IOException {
        List<String> names = attributes;
        if (names == null) {
            names = new ArrayList<>();
            Terms terms = MultiTerms.getTerms(reader, Fields.VALUES);
            TermsEnum term = terms == null ? TermsEnum.EMPTY : terms.iterator();
            BytesRef prefix = new BytesRef(Fields.start(Fields.ATTRIBUTE));
            BytesRef next = prefix;
            while (term.seekCeil(next) != TermsEnum.SeekStatus.END && StringHelper.startsWith(term.term(), prefix)) {
                String name = Fields.nameOfAttribute(term.term());
                names.add(name);
                next = Fields.afterTerms(name);
            }
            attributes = names;
        }
        return names;
    }

    boolean areOf(IndexReader other) {
        return reader.equals(other);
    }
}
