package shop.bench.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A product with the same JSON as the service's. The peers know no sales and one currency, like the benchmark's data. */
public record ProductView(
        long id,
        String sku,
        String name,
        BigDecimal price,
        String currency,
        BigDecimal compareAtPrice,
        BigDecimal currentPrice,
        String sale,
        Map<String, String> prices,
        String description,
        String category,
        String brand,
        String group,
        Map<String, String> attributes,
        List<String> tags,
        List<String> images,
        boolean published,
        long version,
        Instant updatedAt)
        implements Serializable {}
