package shop.catalog.stock.write;

import com.google.common.collect.Lists;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shop.catalog.stock.idempotency.ReceiptRepository;
import shop.catalog.stock.idempotency.Receipts;

/**
 * Decides a batch of writes in one transaction, in the order they came, so that they share the locks and the commit.
 *
 * <p>A write whose key, stock or reservation is locked elsewhere is handed back, and the others go ahead.
 */
@ApplicationScoped
class StockBatchService {

    /** What is left to do once the transaction has committed. */
    record Commit(
            List<Long> movedKeys,
            List<StockEvent> events,
            List<Runnable> answers,
            List<QueuedWrite<?>> blocked,
            Map<Long, String> holders) {}

    private final ReceiptRepository receiptRepository;
    private final ShelfRepository shelves;

    StockBatchService(ReceiptRepository receiptRepository, ShelfRepository shelves) {
        this.receiptRepository = receiptRepository;
        this.shelves = shelves;
    }

    @Transactional
    Commit commit(List<QueuedWrite<?>> batch, Set<Long> awaited) {
        Set<String> keys = new HashSet<>();
        Set<Long> products = new HashSet<>();
        Set<Long> stocking = new HashSet<>();
        List<StockWrite<?>> writes = Lists.transform(batch, QueuedWrite::write);
        for (StockWrite<?> write : writes) {
            products.addAll(write.products());
            if (write.stocks()) {
                stocking.addAll(write.products());
            }
            if (write.call() != null) {
                keys.addAll(write.call().ids());
            }
        }
        Receipts receipts = receiptRepository.tryLock(keys);
        StockTransaction transaction =
                new StockTransaction(shelves, writes, shelves.tryLock(products, stocking, awaited));
        List<Runnable> answers = new ArrayList<>();
        List<QueuedWrite<?>> blocked = new ArrayList<>();
        for (QueuedWrite<?> queued : batch) {
            Runnable answer = queued.decide(transaction, receipts);
            if (answer == null) {
                blocked.add(queued);
            } else {
                answers.add(answer);
            }
        }
        transaction.flush();
        receipts.save();
        return new Commit(transaction.movedKeys(), transaction.events(), answers, blocked, transaction.holders());
    }
}
