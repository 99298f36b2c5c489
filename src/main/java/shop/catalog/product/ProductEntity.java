package shop.catalog.product;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.Generated;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.generator.EventType;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A row of {@code product}. The database keeps the version and the time, so that plain SQL moves them too. */
@Entity
// An update that names sku takes the lock of a key change, which a stream of reservations would keep waiting.
@DynamicUpdate
@Table(name = "product")
public class ProductEntity {

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private Long id;

    private String sku;
    private String name;
    private BigDecimal price;
    private String currency;
    private @Nullable BigDecimal compareAtPrice;
    private @Nullable BigDecimal salePrice;
    private @Nullable Instant saleStartsAt;
    private @Nullable Instant saleEndsAt;

    /** As text, so that a product with one currency costs no parsing. */
    @JdbcTypeCode(SqlTypes.JSON)
    private String prices;

    private @Nullable String description;
    private @Nullable String category;
    private @Nullable String brand;
    private @Nullable String groupCode;

    @JdbcTypeCode(SqlTypes.JSON)
    private Map<String, String> attributes;

    @Column(columnDefinition = "text[]")
    private List<String> tags;

    @Column(columnDefinition = "text[]")
    private List<String> images;

    private boolean published;

    @Generated(event = {EventType.INSERT, EventType.UPDATE})
    private long version;

    @Generated(event = {EventType.INSERT, EventType.UPDATE})
    private Instant updatedAt;

    void set(ProductRequest request) {
        sku = request.sku();
        name = request.name();
        price = request.price();
        currency = request.currency();
        compareAtPrice = request.compareAtPrice();
        Sale sale = request.sale();
        salePrice = sale == null ? null : sale.price();
        saleStartsAt = sale == null ? null : sale.startsAt();
        saleEndsAt = sale == null ? null : sale.endsAt();
        prices = PricesColumn.write(request.prices());
        description = request.description();
        category = request.category();
        brand = request.brand();
        groupCode = request.group();
        attributes = request.attributes();
        tags = request.tags();
        images = request.images();
        published = request.published();
    }

    /** Takes the database's clock, and reads it only if there is a sale. */
    Product toProduct(Supplier<Instant> clock) {
        Sale sale = salePrice == null ? null : new Sale(salePrice, saleStartsAt, saleEndsAt);
        Price own = new PriceRequest(price, compareAtPrice, sale)
                .normalized(currency)
                .at(clock);
        SortedMap<String, Price> others = new TreeMap<>();
        PricesColumn.read(prices)
                .forEach(
                        (code, other) -> others.put(code, other.normalized(code).at(clock)));
        return new Product(
                id,
                sku,
                name,
                own.price(),
                currency,
                own.compareAtPrice(),
                own.currentPrice(),
                own.sale(),
                others,
                description,
                category,
                brand,
                groupCode,
                new TreeMap<>(attributes),
                List.copyOf(tags),
                List.copyOf(images),
                published,
                version,
                updatedAt);
    }
}
