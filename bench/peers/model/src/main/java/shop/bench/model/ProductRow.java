package shop.bench.model;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.hibernate.annotations.Immutable;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** The service's {@code product} table. No peer changes an entity, so Hibernate is spared its dirty checks. */
@Entity
@Immutable
@Table(name = "product")
public class ProductRow {

    @Id
    public long id;

    public boolean published;
    public long version;
    public Instant updatedAt;
    public String sku;
    public String name;
    public String description;
    public String category;
    public String brand;
    public String groupCode;
    public BigDecimal price;
    public BigDecimal compareAtPrice;
    public String currency;
    public List<String> tags;
    public List<String> images;

    @JdbcTypeCode(SqlTypes.JSON)
    public Map<String, String> attributes;

    public ProductView toView() {
        return new ProductView(
                id,
                sku,
                name,
                price,
                currency,
                compareAtPrice,
                price,
                null,
                Map.of(),
                description,
                category,
                brand,
                groupCode,
                attributes,
                tags,
                images,
                published,
                version,
                updatedAt);
    }
}
