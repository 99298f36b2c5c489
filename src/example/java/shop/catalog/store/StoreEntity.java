package shop.catalog.store;

import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.MapKeyColumn;
import jakarta.persistence.MapKeyEnumerated;
import jakarta.persistence.Table;
import java.time.DayOfWeek;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A row of {@code store}, with its rows of {@code store_hours}. */
@Entity(name = "Store")
@Table(name = "store")
public class StoreEntity {

    @Id
    String id;

    String name;

    @Nullable
    Long number;

    int rating;

    @ElementCollection
    @CollectionTable(name = "store_hours", joinColumns = @JoinColumn(name = "store_id"))
    @MapKeyColumn(name = "day")
    @MapKeyEnumerated(EnumType.STRING)
    @Column(name = "times")
    Map<DayOfWeek, String> hours;

    /** Sorts the days, since the ETag follows the bytes. */
    Store toStore() {
        return new Store(id, name, number, rating, new TreeMap<>(hours));
    }

    void update(StoreRequest store) {
        name = store.name();
        number = store.number();
        rating = store.rating();
        hours.clear();
        hours.putAll(store.hours());
    }
}
