package shop.catalog.product.search.index;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.search.index.Backlog.Work;
import shop.catalog.product.search.index.IndexFiles.Held;

/**
 * Brings one index into line with the database. A step that the database fails can be taken again. For one thread.
 *
 * <p>A change to all products starts a scan, which compares every row with its document and indexes those that differ.
 * The first build is such a scan. It goes a step at a time, so that changes by key can go ahead of it.
 */
final class Indexer {

    private static final int STEP = 2000;

    /** Each step begins with a wait for the database, and no list is waiting for a change to go ahead of these. */
    private static final int STEP_OF_FIRST_SCAN = 10_000;

    private static final long NO_SCAN = 0;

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
        scanDue |= work.allProducts;
        if (work.categories || scanning()) {
            scopes.everythingChanged(work.position);
        }
        if (work.ids.isEmpty()) {
            return;
        }
        // A scan, or an earlier try at this work, may have written documents.
        refresh(work.ids.size() > STEP);
        Consumer<@Nullable String> changed = category -> scopes.productChanged(category, categories, work.position);
        List<Long> newestFirst =
                work.ids.stream().sorted(Comparator.reverseOrder()).toList();
        for (List<Long> ids : Lists.partition(newestFirst, STEP)) {
            Query keys = new TermInSetQuery(Fields.KEY, Lists.transform(ids, Fields::key));
            List<Held> held = files.find(keys, Integer.MAX_VALUE);
            held.stream().map(Held::category).distinct().forEach(changed);
            reconcile(ids, held, changed);
        }
    }

    /**
     * Goes from the newest product down, since the newest first is the order in which most lists want them.
     *
     * @return whether any product differed
     */
    boolean scanStep() throws IOException {
        if (scanFrom == NO_SCAN) {
            categories = built ? categories : repository.categories();
            files.beginBulk();
            refresh(true);
            scanDue = false;
            scanFrom = Long.MAX_VALUE;
        }
        int step = built ? STEP : STEP_OF_FIRST_SCAN;
        List<Long> ids = repository.ids(scanFrom, step);
        long lowest = ids.size() < step ? 1 : Collections.min(ids);
        Query range = new TermRangeQuery(Fields.KEY, Fields.key(lowest), Fields.key(scanFrom), true, true);
        List<Held> held = files.find(range, Backlog.MAX_IDS);
        boolean differed = reconcile(ids, held, category -> {});
        if (held.size() == Backlog.MAX_IDS) {
            // As after a TRUNCATE. The next step takes the same range, for the documents that did not fit in this one.
            files.reopen();
            return differed;
        }
        scanFrom = lowest - 1;
        built |= scanFrom == NO_SCAN;
        return differed;
    }

    Snapshot snapshot(long stamp) throws IOException {
        IndexReader reader = files.reopen();
        List<Segment> segments = amendments.applyTo(reader);
        facets = facets != null && facets.areOf(reader) ? facets : new Facets(reader, segments);
        return new Snapshot(reader, segments, facets, categories, documents.articles(), stamp, scanning());
    }

    /** Work of several steps writes the amendments first: it would not see those that one of its own steps wrote. */
    private void refresh(boolean forSeveralSteps) throws IOException {
        if (forSeveralSteps) {
            amendments.writeTo(files);
        }
        files.reopen();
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

    /**
     * Brings these products and these documents into line. Only those whose content differs are read whole.
     *
     * @param onCategory hears where each new document belongs
     * @return whether any differed
     */
    private boolean reconcile(List<Long> ids, List<Held> held, Consumer<@Nullable String> onCategory)
            throws IOException {
        Map<Long, Held> byId = Maps.uniqueIndex(held, Held::id);
        Set<Long> outdated = new LinkedHashSet<>(ids);
        outdated.addAll(byId.keySet());
        int amended = amendments.size();
        repository.revisions(List.copyOf(byId.keySet()), (id, row) -> {
            Held document = requireNonNull(byId.get(id));
            if (row != null && document.content() == ProductDocuments.content(row, categories)) {
                outdated.remove(id);
                amendments.update(document, row.offer());
            }
        });
        repository.products(List.copyOf(outdated), (id, product) -> {
            amendments.remove(id);
            if (product == null) {
                files.remove(id);
            } else {
                files.put(id, documents.of(product, categories));
                onCategory.accept(product.revision().category());
            }
        });
        boolean differed = !outdated.isEmpty() || amendments.size() > amended;
        if (amendments.size() >= Amendments.MOST) {
            amendments.writeTo(files);
        }
        return differed;
    }
}
