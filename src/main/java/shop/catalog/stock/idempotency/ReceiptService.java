package shop.catalog.stock.idempotency;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Keeps first answers in the transaction that produced them, so that a write and its receipt stand or fall together. */
@ApplicationScoped
public class ReceiptService {

    private static final int PRUNE_STEP = 5000;

    private final ReceiptRepository repository;
    private final ObjectMapper mapper;

    ReceiptService(ReceiptRepository repository, ObjectMapper mapper) {
        this.repository = repository;
        this.mapper = mapper;
    }

    /** Holds these keys until the commit, except those whose first try is under way elsewhere. */
    @Transactional(Transactional.TxType.MANDATORY)
    public Receipts tryLock(Set<String> ids) {
        Map<String, ReceiptEntity> known = new HashMap<>();
        Set<String> missed = new HashSet<>();
        if (!ids.isEmpty()) {
            missed.addAll(repository.tryLock(ids));
            repository.among(ids).forEach(receipt -> known.put(receipt.id(), receipt));
        }
        return new Receipts(known, missed, repository, mapper);
    }

    /** Deletes some receipts that are over 24 hours old, and returns whether more may be left. */
    @Transactional
    public boolean prune() {
        return repository.deleteOld(PRUNE_STEP) == PRUNE_STEP;
    }
}
