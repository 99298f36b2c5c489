package shop.catalog.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.cache.Documents;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;

/**
 * What one step has decided, as its receipt keeps it.
 *
 * @param gaveUp whether it refused an item because its row stayed locked
 * @param outcomes their JSON with commas between, which is far smaller than their objects
 */
@RegisterForReflection
public record Decided(int items, boolean gaveUp, String outcomes) {

    public static Decided of(List<BulkOutcome> outcomes, Documents documents) {
        byte[] list = documents.of(outcomes).json();
        return new Decided(
                outcomes.size(),
                outcomes.stream().anyMatch(outcome -> outcome.status() == Step.LOCKED),
                new String(list, 1, list.length - 2, UTF_8));
    }
}
