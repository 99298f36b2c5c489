package shop.catalog.product.search.index;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.OrdinalMap;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.LongValues;
import org.apache.lucene.util.packed.PackedInts;
import org.jspecify.annotations.Nullable;

/** Numbers one facet's values from 0, in their order and across the segments, each of which has its own numbers. */
public final class FacetValues {

    private static final int MAX_REMEMBERED = 20_000;
    private static final int MAX_REMEMBERED_BYTES = 255;

    private final List<Segment> segments;
    private final int prefixLength;
    private final int[] firsts;
    private final long[] sizes;
    private final OrdinalMap numbers;
    private final AtomicReferenceArray<BytesRef> remembered;

    FacetValues(List<Segment> segments, String name) throws IOException {
        this.segments = segments;
        this.prefixLength = Fields.term(name, "").length;
        this.firsts = new int[segments.size()];
        this.sizes = new long[segments.size()];
        TermsEnum[] ranges = new TermsEnum[segments.size()];
        for (int i = 0; i < ranges.length; i++) {
            SortedSetDocValues values = segments.get(i).values();
            firsts[i] = ceiling(values, Fields.term(name, ""));
            sizes[i] = (long) ceiling(values, Fields.afterTerms(name)) - firsts[i];
            ranges[i] = new Range(values.termsEnum(), firsts[i], sizes[i]);
        }
        this.numbers = OrdinalMap.build(null, ranges, sizes, PackedInts.FAST);
        this.remembered = new AtomicReferenceArray<>(Math.min(size(), MAX_REMEMBERED));
    }

    public int size() {
        return (int) numbers.getValueCount();
    }

    public BytesRef text(int number) throws IOException {
        BytesRef text = number < remembered.length() ? remembered.get(number) : null;
        if (text == null) {
            int segment = numbers.getFirstSegmentNumber(number);
            BytesRef term =
                    segments.get(segment).values().lookupOrd(firsts[segment] + numbers.getFirstSegmentOrd(number));
            text = BytesRef.deepCopyOf(
                    new BytesRef(term.bytes, term.offset + prefixLength, term.length - prefixLength));
            if (number < remembered.length() && text.length <= MAX_REMEMBERED_BYTES) {
                remembered.set(number, text);
            }
        }
        return text;
    }

    /** Returns the number of a value, or -1 if no product has it. */
    public int find(String value) throws IOException {
        BytesRef wanted = new BytesRef(value);
        int low = 0;
        int high = size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = text(middle).compareTo(wanted);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    /** Above all that {@link Columns#value} gives for these values in this segment. */
    public int end(int segment) {
        return firsts[segment] + (int) sizes[segment];
    }

    /** Writes each value's number, plus the offset, at the place that {@link Columns#value} gives for it. */
    public void translate(int segment, int[] table, int offset) {
        LongValues translation = numbers.getGlobalOrds(segment);
        for (int i = 0; i < sizes[segment]; i++) {
            table[firsts[segment] + i] = offset + (int) translation.get(i);
        }
    }

    private static int ceiling(SortedSetDocValues values, BytesRef term) throws IOException {
        int found = (int) values.lookupTerm(term);
        return found < 0 ? -found - 1 : found;
    }

    /** Some consecutive terms, as if there were no others. */
    private static final class Range extends FilterLeafReader.FilterTermsEnum {

        private final int first;
        private final long size;
        private long at = -1;

        Range(TermsEnum terms, int first, long size) {
            super(terms);
            this.first = first;
            this.size = size;
        }

        @Override
        public @Nullable BytesRef next() throws IOException {
            if (++at >= size) {
                return null;
            } else if (at > 0) {
                return in.next();
            }
            in.seekExact(first);
            return in.term();
        }

        @Override
        public long ord() {
            return at;
        }
    }
}
