package shop.catalog.product.bulk;

import cacheguard.cache.Documents;
import cacheguard.http.json.JsonItem;
import cacheguard.http.json.MergePatch;
import cacheguard.http.json.StrictJson;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shop.catalog.bulk.BulkOutcome;
import shop.catalog.bulk.Decided;
import shop.catalog.bulk.Step;
import shop.catalog.product.ProductRequest;
import shop.catalog.product.ProductRules;
import shop.catalog.product.bulk.ProductBulkRepository.Found;
import shop.catalog.stock.idempotency.IdempotentCall;
import shop.catalog.stock.idempotency.ReceiptRepository;
import shop.catalog.stock.idempotency.Receipts;

/** Decides a step's items in memory, in their order and under their rows' locks, and then writes them together. */
@ApplicationScoped
class ProductBulkService {

    private final ProductBulkRepository repository;
    private final ChangeWriter writer;
    private final ReceiptRepository receiptRepository;
    private final StrictJson json;
    private final MergePatch mergePatch;
    private final Documents documents;

    ProductBulkService(
            ProductBulkRepository repository,
            ChangeWriter writer,
            ReceiptRepository receiptRepository,
            StrictJson json,
            MergePatch mergePatch,
            Documents documents) {
        this.repository = repository;
        this.writer = writer;
        this.receiptRepository = receiptRepository;
        this.json = json;
        this.mergePatch = mergePatch;
        this.documents = documents;
    }

    @Transactional
    Decided commit(Step step) {
        IdempotentCall<Decided> call = step.call();
        if (call == null) {
            return write(step);
        }
        Receipts receipts = receiptRepository.tryLock(Set.copyOf(call.ids()));
        if (receipts.missed(call)) {
            throw ProblemException.retryLater(
                    Step.LOCKED, "A request with this Idempotency-Key is under way.", Duration.ofSeconds(1));
        }
        Decided decided = receipts.once(call, () -> write(step));
        receipts.save();
        return decided;
    }

    private Decided write(Step step) {
        boolean patient = step.isPatient();
        Found found = repository.lock(step.skus(), patient);
        Draft draft = new Draft(found);
        List<BulkOutcome> outcomes = new ArrayList<>();
        for (JsonItem item : step.items()) {
            String sku = found.skuOf(item);
            if (found.unread().contains(sku)) {
                break;
            }
            try {
                outcomes.add(BulkOutcome.done(item, draft.apply(sku, item.parse(json))));
            } catch (ProblemException refusal) {
                outcomes.add(BulkOutcome.refused(item, refusal));
            }
        }
        Map<String, ProblemException> refusals = writer.write(List.copyOf(draft.changes.values()), patient);
        for (int i = 0; i < outcomes.size(); i++) {
            ProblemException refusal = refusals.get(found.skuOf(step.items().get(i)));
            if (refusal != null && outcomes.get(i).problem() == null) {
                outcomes.set(i, BulkOutcome.refused(step.items().get(i), refusal));
            }
        }
        return Decided.of(outcomes, documents);
    }

    /** The products of one step, as its items have left them so far. */
    private final class Draft {

        private final Found found;
        private final Map<String, Change> changes = new LinkedHashMap<>();
        private final Map<String, Boolean> knownCategories = new HashMap<>();

        Draft(Found found) {
            this.found = found;
        }

        /** Returns the item's status. */
        int apply(@Nullable String sku, JsonNode item) {
            if (sku == null || sku.isBlank()) {
                throw ProblemException.invalid("sku", "must be text that is not blank");
            }
            if (found.lockedByOthers().contains(sku)) {
                throw Step.locked();
            }
            ProductRequest before = found.products().get(sku);
            Change earlier = changes.get(sku);
            ProductRequest current = earlier == null ? before : earlier.after();
            ProductRequest after = current == null ? create(item) : patch(current, item);
            if (!after.equals(current)) {
                requireCategory(after, before);
                changes.put(sku, new Change(before, after));
            }
            return current == null ? 201 : 200;
        }

        private ProductRequest patch(ProductRequest current, JsonNode item) {
            ProductRequest edit = mergePatch.apply(current, item, ProductRequest.class);
            return ProductRules.edited(current, ProductRules.withoutRelabelling(current, edit, item));
        }

        private ProductRequest create(JsonNode item) {
            if (!Stream.of("name", "price", "currency").allMatch(item::hasNonNull)) {
                throw ProblemException.notFound("No product has this sku. A new one needs name, price and currency.");
            }
            return ProductRules.created(json.bindValid(item, ProductRequest.class));
        }

        /** The foreign key would say so too, but only by failing the statement that all items share. */
        private void requireCategory(ProductRequest after, @Nullable ProductRequest before) {
            String category = after.category();
            boolean kept = category == null || (before != null && category.equals(before.category()));
            if (!kept && !knownCategories.computeIfAbsent(category, repository::isCategory)) {
                throw ProductRules.unknownCategory();
            }
        }
    }
}
