package shop.catalog.product.search.index;

import cacheguard.cache.coherence.Change;
import cacheguard.cache.coherence.ChangeIndex;
import com.google.common.primitives.Longs;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The changes that this instance has heard of, and that its index has yet to apply. */
@Singleton
class Backlog {

    /** More products than this are not worth a list's wait, and count as a change to all. */
    static final int MAX_IDS = 60_000;

    /** What is due, up to one position of the log. */
    static final class Work {
        final Set<Long> ids = new HashSet<>();
        boolean categories;
        boolean allProducts;
        long position;
        /** When its first change was heard. */
        long since;

        boolean isEmpty() {
            return ids.isEmpty() && !categories && !allProducts;
        }
    }

    private final ChangeIndex changes;
    private Work next = new Work();
    private volatile long lastChange;

    Backlog(ChangeIndex changes) {
        this.changes = changes;
    }

    /** What happened before this call is for the first scan to find. */
    void listen() {
        for (String domain : List.of("products", "product-drafts", "availability")) {
            changes.follow(domain).onChange(change -> {
                // A change to every domain is heard once, below.
                if (change.domain().equals(domain)) {
                    productChanged(change);
                }
            });
        }
        changes.follow("dictionaries").onChange(change -> {
            if (change.key() == null || change.key().equals("categories")) {
                categoriesChanged(change);
            }
        });
    }

    /** The stamp that a list needs. It moves before the change is acknowledged to its writer. */
    long lastChange() {
        return lastChange;
    }

    /** Returns as soon as something is due, and otherwise after the pause or a {@link #wake}. */
    Work take(Duration pause) throws InterruptedException {
        awaitWork(pause);
        // An import changes all products and all stock. Taken apart, each would start a scan.
        return changes.betweenBatches(this::takeNext);
    }

    synchronized void wake() {
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    private synchronized void awaitWork(Duration pause) throws InterruptedException {
        if (next.isEmpty() && !pause.isZero()) {
            wait(pause.toMillis());
        }
    }

    private synchronized Work takeNext() {
        Work work = next;
        work.position = lastChange;
        next = new Work();
        return work;
    }

    private synchronized void productChanged(Change change) {
        heard(change);
        if (change.key() == null || next.ids.size() == MAX_IDS) {
            next.allProducts = true;
        } else {
            Optional.ofNullable(Longs.tryParse(change.key())).ifPresent(next.ids::add);
        }
    }

    private synchronized void categoriesChanged(Change change) {
        heard(change);
        next.categories = true;
        if (change.domain().equals(Change.EVERY_DOMAIN)) {
            next.allProducts = true;
        }
    }

    private void heard(Change change) {
        if (next.isEmpty()) {
            next.since = System.nanoTime();
        }
        lastChange = change.position();
        notifyAll();
    }
}
