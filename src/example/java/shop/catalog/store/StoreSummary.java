package shop.catalog.store;

import io.quarkus.runtime.annotations.RegisterForReflection;

/** A store in a list. */
@RegisterForReflection
public record StoreSummary(String id, String name, int rating) {}
