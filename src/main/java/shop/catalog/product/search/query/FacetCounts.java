package shop.catalog.product.search.query;

import cacheguard.http.problem.ProblemException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.lucene.util.LongHeap;
import shop.catalog.product.search.index.Columns;
import shop.catalog.product.search.index.FacetValues;
import shop.catalog.product.search.index.Segment;
import shop.catalog.product.search.index.Snapshot;

/**
 * Counts the items of a list by value, so that a count is the length of the list with that value chosen.
 *
 * <p>A facet leaves out its own filter. So such a filter is checked here and not by the query, and a product that misses
 * only one of them counts for that facet alone. Each of these filters has a bit, and each value of a facet a slot.
 */
final class FacetCounts {

    private record Facet(String name, FacetValues values, int firstSlot, int endSlot) {}

    private static final int MAX_VALUES = 100;
    private static final int MAX_BYTES = 2 << 20;
    private static final int UNCOUNTED = 0;
    private static final long CHOSEN = 1L << 62;

    private final Search search;
    private final List<Facet> facets = new ArrayList<>();
    private final List<Facet> byFilterBit = new ArrayList<>();
    private final Columns[] columns;
    private final int[][] slotsBySegment;
    private final int[] counts;
    private final int[] lastItems;
    private final int[] filtersMet;
    private final int allFilters;

    /** Takes the filters that it checks out of the choices. */
    FacetCounts(Snapshot snapshot, Search search, Map<String, Collection<String>> choices) throws IOException {
        this.search = search;
        int slots = UNCOUNTED + 1;
        for (String name : names(snapshot, search)) {
            FacetValues values = snapshot.facets().named(name);
            facets.add(new Facet(name, values, slots, slots + values.size()));
            slots += values.size();
        }
        this.counts = new int[slots];
        this.lastItems = new int[slots];
        this.filtersMet = new int[slots];
        for (Facet facet : facets) {
            Collection<String> chosen = choices.remove(facet.name);
            if (chosen != null) {
                addFilter(facet, chosen);
            }
        }
        this.allFilters = (1 << byFilterBit.size()) - 1;
        this.columns = snapshot.segments().stream().map(Segment::columns).toArray(Columns[]::new);
        this.slotsBySegment = new int[columns.length][];
    }

    /** Comes before any document of the segment. */
    void enter(int segment) {
        int end = facets.stream()
                .mapToInt(facet -> facet.values.end(segment))
                .max()
                .orElse(0);
        slotsBySegment[segment] = new int[end];
        facets.forEach(facet -> facet.values.translate(segment, slotsBySegment[segment], facet.firstSlot));
    }

    /** Returns the bits of the filters that the product misses. */
    int missed(int segment, int doc) {
        int missed = allFilters;
        if (missed != 0) {
            Columns column = columns[segment];
            int[] slots = slotsBySegment[segment];
            for (int at = column.firstValue(doc), end = column.firstValue(doc + 1);
                    at < end && column.value(at) < slots.length;
                    at++) {
                missed &= ~filtersMet[slots[column.value(at)]];
            }
        }
        return missed;
    }

    /**
     * Counts a product that misses one filter at most.
     *
     * @param item a number above 0, which the variants of an article share. They must come one after another.
     */
    void count(int segment, int doc, int missed, int item) {
        if (facets.isEmpty()) {
            return;
        }
        Facet only = missed == 0 ? null : byFilterBit.get(Integer.numberOfTrailingZeros(missed));
        int firstSlot = only == null ? UNCOUNTED + 1 : only.firstSlot;
        int endSlot = only == null ? counts.length : only.endSlot;
        Columns column = columns[segment];
        int[] slots = slotsBySegment[segment];
        for (int at = column.firstValue(doc), end = column.firstValue(doc + 1);
                at < end && column.value(at) < slots.length;
                at++) {
            int slot = slots[column.value(at)];
            if (slot >= firstSlot && slot < endSlot && lastItems[slot] != item) {
                lastItems[slot] = item;
                counts[slot]++;
            }
        }
    }

    Map<String, List<FacetCount>> result() throws IOException {
        Map<String, List<FacetCount>> result = new TreeMap<>();
        long bytes = 0;
        for (Facet facet : facets) {
            List<FacetCount> commonest = commonest(facet);
            if (!commonest.isEmpty() || search.facets().contains(facet.name)) {
                result.put(facet.name, commonest);
            }
            for (FacetCount count : commonest) {
                bytes += count.value().length() + "{'value':'','count':1},".length();
            }
            if (bytes > MAX_BYTES) {
                throw ProblemException.invalid("facets", "would come to more than 2 MiB; name fewer attributes");
            }
        }
        return result;
    }

    /** The chosen values come before all others for a place. Of equal counts, the first value in order comes first. */
    private List<FacetCount> commonest(Facet facet) throws IOException {
        LongHeap best = new LongHeap(MAX_VALUES);
        for (int slot = facet.firstSlot; slot < facet.endSlot; slot++) {
            if (counts[slot] > 0) {
                long rank = (long) counts[slot] << Integer.SIZE | (Integer.MAX_VALUE - slot);
                best.insertWithOverflow(filtersMet[slot] == 0 ? rank : rank | CHOSEN);
            }
        }
        long[] ranks = new long[best.size()];
        Arrays.setAll(ranks, i -> best.pop() & ~CHOSEN);
        Arrays.sort(ranks);
        List<FacetCount> commonest = new ArrayList<>();
        for (int i = ranks.length - 1; i >= 0; i--) {
            int slot = Integer.MAX_VALUE - (int) ranks[i];
            String value = facet.values.text(slot - facet.firstSlot).utf8ToString();
            commonest.add(new FacetCount(value, counts[slot]));
        }
        return commonest;
    }

    private void addFilter(Facet facet, Collection<String> chosen) throws IOException {
        for (String value : chosen) {
            int number = facet.values.find(value);
            if (number >= 0) {
                filtersMet[facet.firstSlot + number] = 1 << byFilterBit.size();
            }
        }
        byFilterBit.add(facet);
    }

    private static Set<String> names(Snapshot snapshot, Search search) throws IOException {
        Set<String> names = new HashSet<>(search.facets());
        names.remove(Search.PRICE);
        if (names.remove(Search.ALL_ATTRIBUTES)) {
            names.addAll(snapshot.facets().ofAttributes());
        }
        return names;
    }
}
