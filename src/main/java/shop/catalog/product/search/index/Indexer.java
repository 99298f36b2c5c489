package shop.catalog.product.search.index;

import com.google.common.base.Strings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.search.index.Backlog.Work;
import shop.catalog.product.search.index.IndexFiles.Held;
import shop.catalog.product.search.index.IndexedProduct.Revision;

/**
 * Brings one index into line with the database. A step that the database fails can be taken again. For one thread.
 *
 * <p>A change to all products starts a scan, which compares every row with its document and indexes those that differ.
 * The first build is such a scan. It goes a step at a time, so that changes by key can go ahead of it.
 */
final class Indexer {

    private static final int STEP = 1000;
    private static final long NO_SCAN = 0;
    private static final Comparator<Revision> BY_CATEGORY =
            Comparator.comparing(row -> Strings.nullToEmpty(row.category()));

    private final IndexFiles files;
    private final IndexRepository repository;
    private final ProductDocuments documents;
    private final Scopes scopes;
    private final Amendments amendments = new Amendments();
    private @Nullable Facets facets;
    private CategoryTree categories = new CategoryTree(List.of());
    private boolean built;
    private boolean scanDue = true;
    private long scanFrom = NO_SCAN;

    Indexer(IndexFiles files, IndexRepository repository, ProductDocuments documents, Scopes scopes) {
        this.files = files;
        this.repository = repository;
        this.documents = documents;
        this.scopes = scopes;
    }

    boolean scanning() {
        return scanDue || scanFrom != NO_SCAN;
    }

    /** Whether the first scan has ended. */
    boolean built() {
        return built;
    }

    void apply(Work work) throws IOException {
        if (work.categories) {
            reloadCategories(work);
        }
        if (work.restored) {
            documents.distrustAll();
        }
        scanDue |= work.allProducts;
        if (work.categories || scanning()) {
            scopes.everythingChanged(work.position);
        }
        // A scan compares rows with documents, so it must find none amended.
        boolean amending = !scanning() && amendments.ids().size() + work.ids.size() <= Amendments.MOST;
        if (!amending) {
            work.ids.addAll(amendments.ids());
        }
        if (work.ids.isEmpty()) {
            return;
        } else if (amending) {
            // An earlier try at this work may have written documents.
            files.reopen();
        }
        Map<Long, Long> amendable = new HashMap<>();
        Query before = new TermInSetQuery(
                Fields.KEY, work.ids.stream().map(Fields::key).toList());
        for (Held held : files.find(before, Integer.MAX_VALUE)) {
            scopes.productChanged(held.category(), categories, work.position);
            if (amending) {
                amendable.put(held.id(), held.content());
            }
        }
        reindex(
                List.copyOf(work.ids),
                amendable,
                category -> scopes.productChanged(category, categories, work.position));
    }

    /** Goes from the newest product down, since the newest first is the order in which most lists want them. */
    void scanStep() throws IOException {
        if (scanFrom == NO_SCAN) {
            categories = built ? categories : repository.categories();
            files.reopen();
            scanDue = false;
            scanFrom = Long.MAX_VALUE;
        }
        List<Revision> rows = repository.revisions(scanFrom, STEP);
        long lowest = rows.size() < STEP ? 1 : rows.get(STEP - 1).id();
        Query range = new TermRangeQuery(Fields.KEY, Fields.key(lowest), Fields.key(scanFrom), true, true);
        Map<Long, Long> held = new HashMap<>();
        files.find(range, Backlog.MAX_IDS).forEach(product -> held.put(product.id(), product.fingerprint()));
        boolean mostHaveGone = held.size() == Backlog.MAX_IDS;
        List<Long> differing = new ArrayList<>();
        // Neighbours in a category become neighbours in memory, which a list reads much faster.
        for (Revision row : rows.stream().sorted(BY_CATEGORY).toList()) {
            Long fingerprint = held.remove(row.id());
            if (fingerprint == null || fingerprint != documents.fingerprint(row, categories)) {
                differing.add(row.id());
            }
        }
        differing.addAll(held.keySet());
        reindex(differing, Map.of(), category -> {});
        if (mostHaveGone) {
            // As after a TRUNCATE. The next step takes the same range, for the documents that did not fit in this one.
            files.reopen();
            return;
        }
        scanFrom = lowest - 1;
        if (scanFrom == NO_SCAN) {
            built = true;
            files.compact();
        }
    }

    Snapshot snapshot(long stamp) throws IOException {
        IndexReader reader = files.reopen();
        List<Segment> segments = amendments.applyTo(reader);
        facets = facets != null && facets.areOf(reader) ? facets : new Facets(reader, segments);
        return new Snapshot(reader, segments, facets, categories, documents.articles(), stamp, scanning());
    }

    /** A product is found by the labels of its categories, so a new label changes the products below it. */
    private void reloadCategories(Work work) throws IOException {
        CategoryTree earlier = categories;
        categories = repository.categories();
        files.reopen();
        List<Held> affected =
                files.find(Fields.anyOf(Fields.CATEGORY, categories.relabelledSince(earlier)), Backlog.MAX_IDS);
        if (affected.size() == Backlog.MAX_IDS) {
            work.allProducts = true;
        } else {
            affected.forEach(held -> work.ids.add(held.id()));
        }
    }

    /** Takes, by id, the {@link ProductDocuments#content} of the documents that may be amended. */
    private void reindex(List<Long> ids, Map<Long, Long> amendable, Consumer<@Nullable String> onCategory)
            throws IOException {
        int done = 0;
        while (done < ids.size()) {
            for (Optional<IndexedProduct> row : repository.products(ids.subList(done, ids.size()))) {
                long id = ids.get(done++);
                Long content = amendable.get(id);
                amendments.remove(id);
                if (row.isEmpty()) {
                    files.remove(id);
                } else if (content != null && content == ProductDocuments.content(row.get(), categories)) {
                    amendments.put(row.get());
                } else {
                    files.put(id, documents.of(row.get(), categories));
                    onCategory.accept(row.get().revision().category());
                }
            }
        }
    }
}
