package shop.catalog.stock.bulk;

import cacheguard.cache.Documents;
import cacheguard.http.json.JsonItem;
import cacheguard.http.json.StrictJson;
import cacheguard.http.problem.ProblemException;
import com.google.common.collect.Maps;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import shop.catalog.bulk.BulkOutcome;
import shop.catalog.bulk.Decided;
import shop.catalog.bulk.Step;
import shop.catalog.stock.SkuRepository;
import shop.catalog.stock.StockChange;
import shop.catalog.stock.StockChange.Rule;
import shop.catalog.stock.StockLevel;
import shop.catalog.stock.write.LockedException;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockTransaction;
import shop.catalog.stock.write.StockWrite;

/** Makes each step one write in the queue that reservations use, so that the two take turns and cannot deadlock. */
@Singleton
record StockBulkService(SkuRepository skus, StrictJson json, Documents documents) {

    /** How much longer a step waits for a row that has changed hands since it was first in the way. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** Decides one item, and adds the row to write, if any. */
    private interface Decision extends BiFunction<StockTransaction, List<StockChange>, BulkOutcome> {}

    /** Reads and checks the items, which needs no lock and so keeps no cart waiting. */
    StockWrite<Decided> prepare(Step step, @Nullable String actor) {
        Map<String, Long> ids = Maps.transformValues(skus.find(step.skus()), SkuRepository.Match::id);
        List<Decision> decisions =
                step.items().stream().map(item -> read(item, ids)).toList();
        Set<Long> products = Set.copyOf(ids.values());
        AtomicReference<Map<Long, String>> firstHolders = new AtomicReference<>();
        StockWrite<Decided> write = StockWrite.stockingMany(products, transaction -> {
            Map<Long, String> holders = Map.copyOf(Maps.filterKeys(transaction.holders(), products::contains));
            if (!holders.isEmpty() && waits(step, firstHolders.compareAndExchange(null, holders), holders)) {
                throw new LockedException();
            }
            return write(transaction, decisions, actor);
        });
        return write.once(step.call());
    }

    /** A cart that happens to have a row when the step's patience ends is not what it has waited for in vain. */
    private static boolean waits(Step step, @Nullable Map<Long, String> firstHolders, Map<Long, String> holders) {
        boolean unchanged = firstHolders != null && firstHolders.entrySet().containsAll(holders.entrySet());
        return unchanged ? step.isPatient() : step.lateness().compareTo(GRACE) < 0;
    }

    private Decided write(StockTransaction transaction, List<Decision> decisions, @Nullable String actor) {
        List<StockChange> rows = new ArrayList<>();
        List<BulkOutcome> outcomes = new ArrayList<>();
        decisions.forEach(decision -> outcomes.add(decision.apply(transaction, rows)));
        if (!rows.isEmpty()) {
            transaction.write(rows, actor);
        }
        return Decided.of(outcomes, documents);
    }

    private Decision read(JsonItem item, Map<String, Long> ids) {
        try {
            StockBulkItem asked = json.bindValid(item.parse(json), StockBulkItem.class);
            Rule rule = asked.rule(json);
            long productId = ids.getOrDefault(Step.meant(asked.sku(), ids::containsKey), StockWrite.NO_PRODUCT);
            return (transaction, rows) -> {
                try {
                    apply(transaction, productId, rule, rows);
                    return BulkOutcome.done(item, 200);
                } catch (ProblemException refusal) {
                    return BulkOutcome.refused(item, refusal);
                } catch (LockedException locationBeingDeleted) {
                    // Earlier items have changed their shelves, so the step cannot be handed back.
                    return BulkOutcome.refused(item, Step.locked());
                }
            };
        } catch (ProblemException refusal) {
            BulkOutcome outcome = BulkOutcome.refused(item, refusal);
            return (transaction, rows) -> outcome;
        }
    }

    private static void apply(StockTransaction transaction, long productId, Rule rule, List<StockChange> rows) {
        Shelf shelf = transaction
                .shelf(productId)
                .orElseThrow(() -> transaction.missedAny(Set.of(productId))
                        ? Step.locked()
                        : ProblemException.notFound("No product has this sku."));
        StockLevel before = shelf.level();
        List<StockChange> changes = rule.apply(transaction, shelf);
        if (!shelf.level().equals(before)) {
            rows.addAll(changes);
        }
    }
}
