package shop.catalog.product.search.query;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.search.index.Columns;
import shop.catalog.product.search.index.Fields;
import shop.catalog.product.search.index.Segment;
import shop.catalog.product.search.index.Snapshot;

/**
 * Keeps the first items after a cursor. An item stands at the place of its first variant.
 *
 * <p>Names are numbers only within a segment. So by name each segment keeps its own first items, and they meet at the end.
 */
final class Ranking {

    /** A page ends early before its items come to more than this. */
    private static final int MAX_PAGE_BYTES = 4 << 20;

    private final Search search;
    private final Sort sort;
    private final Part[] parts;

    /** These two are filled again for every match, and only copies of them are kept. */
    private final Entry variant = new Entry();

    private final Entry firstVariant = new Entry();
    private boolean hasVariant;
    private boolean matched;

    Ranking(Snapshot snapshot, Search search) throws IOException {
        this.search = search;
        this.sort = search.listing().sort();
        this.parts = new Part[snapshot.segments().size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] =
                    new Part(snapshot.segments().get(i), i == 0 || sort == Sort.NAME ? new Firsts() : parts[0].firsts);
        }
    }

    /** The page, and the place of its last item if more follow. */
    record Page(List<Found.Hit> hits, @Nullable Place last) {}

    /** Returns the product's key in {@link Sort#ascending} form. */
    long key(Columns columns, int doc, long price, IntUnaryOperator grades) {
        return sort.ascending(
                switch (sort) {
                    case RELEVANCE -> grades.applyAsInt(doc);
                    case NEWEST -> 0;
                    case PRICE, PRICE_DESCENDING -> price;
                    // Doubled, to leave room between two names for that of a cursor.
                    case NAME -> 2L * columns.nameRank(doc);
                });
    }

    void addVariant(int segment, int doc, long key) {
        Part part = parts[segment];
        Entry last = part.firsts.last;
        matched = true;
        // Most matches end here: a whole page comes before them.
        if (last == null || key < last.key || (key == last.key && sort.ascending(part.columns.id(doc)) < last.id)) {
            consider(segment, doc, key);
        }
    }

    private void consider(int segment, int doc, long key) {
        Entry entry = hasVariant ? variant : firstVariant;
        entry.set(segment, doc, key, sort.ascending(parts[segment].columns.id(doc)));
        if (hasVariant && compare(variant, firstVariant) < 0) {
            firstVariant.set(segment, doc, variant.key, variant.id);
        }
        hasVariant = true;
    }

    /** Returns whether the item had a variant. */
    boolean endItem() {
        if (hasVariant) {
            parts[firstVariant.segment].offer(firstVariant);
        }
        boolean counts = matched;
        hasVariant = false;
        matched = false;
        return counts;
    }

    Page page() throws IOException {
        List<Entry> entries = Stream.of(parts)
                .map(part -> part.firsts.lastFirst)
                .distinct()
                .flatMap(Collection::stream)
                .sorted(this::compare)
                .toList();
        List<Found.Hit> hits = new ArrayList<>();
        long bytes = 0;
        for (Entry entry : entries) {
            Segment segment = parts[entry.segment].segment;
            bytes += segment.size(entry.doc);
            if (hits.size() == search.limit() || (bytes > MAX_PAGE_BYTES && !hits.isEmpty())) {
                return new Page(hits, place(entries.get(hits.size() - 1)));
            }
            hits.add(new Found.Hit(
                    sort.ascending(entry.id),
                    segment.version(entry.doc),
                    segment.timedPrice(entry.doc, search.listing().filters().currency())));
        }
        return new Page(hits, null);
    }

    private int compare(Entry one, Entry other) {
        int byKey = sort == Sort.NAME && one.segment != other.segment
                ? one.name().compareTo(other.name())
                : Long.compare(one.key, other.key);
        return byKey != 0 ? byKey : Long.compare(one.id, other.id);
    }

    private Place place(Entry entry) {
        long key = sort.ascending(entry.key);
        String text = switch (sort) {
            case RELEVANCE -> Long.toString(key);
            case NEWEST -> "";
            case PRICE, PRICE_DESCENDING -> Fields.amount(key).toPlainString();
            case NAME -> entry.name().utf8ToString();
        };
        return new Place(text, sort.ascending(entry.id));
    }

    /** Keeps one more than a page, which tells whether another follows. */
    private final class Firsts {

        private final PriorityQueue<Entry> lastFirst =
                new PriorityQueue<>(Collections.reverseOrder(Ranking.this::compare));

        /** Null while there is room. */
        private @Nullable Entry last;

        void offer(Entry item) {
            if (last == null || compare(item, last) < 0) {
                Entry copy = last == null ? new Entry() : lastFirst.remove();
                lastFirst.add(copy.set(item.segment, item.doc, item.key, item.id));
                last = lastFirst.size() > search.limit() ? lastFirst.element() : null;
            }
        }
    }

    private final class Part {

        private final Segment segment;
        private final Columns columns;
        private final @Nullable SortedDocValues names;
        private final @Nullable Entry cursor;
        private final Firsts firsts;

        Part(Segment segment, Firsts firsts) throws IOException {
            this.firsts = firsts;
            this.segment = segment;
            this.columns = segment.columns();
            this.names = sort == Sort.NAME ? segment.names() : null;
            Place after = search.after();
            this.cursor = after == null
                    ? null
                    : new Entry()
                            .set(
                                    segment.context().ord,
                                    -1,
                                    sort.ascending(key(after.key())),
                                    sort.ascending(after.id()));
        }

        void offer(Entry item) {
            if (cursor == null || compare(item, cursor) > 0) {
                firsts.offer(item);
            }
        }

        private long key(String text) throws IOException {
            return switch (sort) {
                case RELEVANCE -> Long.parseLong(text);
                case NEWEST -> 0;
                case PRICE, PRICE_DESCENDING -> Fields.price(new BigDecimal(text), RoundingMode.DOWN);
                case NAME -> {
                    int rank = requireNonNull(names).lookupTerm(new BytesRef(text));
                    yield rank >= 0 ? 2L * rank : 2L * (-rank - 1) - 1;
                }
            };
        }
    }

    /** A product, with its key and id in {@link Sort#ascending} form. */
    private final class Entry {

        private int segment;
        private int doc;
        private long key;
        private long id;
        private @Nullable BytesRef name;

        Entry set(int newSegment, int newDoc, long newKey, long newId) {
            segment = newSegment;
            doc = newDoc;
            key = newKey;
            id = newId;
            name = null;
            return this;
        }

        BytesRef name() {
            try {
                if (name == null) {
                    Part part = parts[segment];
                    name = BytesRef.deepCopyOf(requireNonNull(part.names).lookupOrd(part.columns.nameRank(doc)));
                }
                return name;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
