package shop.catalog.store;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;

/** At most twenty stores. */
@RegisterForReflection
public record StoreList(List<StoreSummary> items) {}
