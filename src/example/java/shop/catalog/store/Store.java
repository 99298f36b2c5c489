package shop.catalog.store;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.DayOfWeek;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A store as the API returns it, and so as the cache holds it. */
@RegisterForReflection
public record Store(String id, String name, @Nullable Long number, int rating, Map<DayOfWeek, String> hours) {}
