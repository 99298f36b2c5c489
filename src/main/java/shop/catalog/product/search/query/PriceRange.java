package shop.catalog.product.search.query;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The lowest and highest price that the list would have without its price filter. Both are null if it has none. */
@RegisterForReflection
public record PriceRange(@Nullable BigDecimal min, @Nullable BigDecimal max) {}
