package shop.catalog.dictionary;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of {@code dictionary_entry}. */
@Entity(name = "DictionaryEntry")
@Table(name = "dictionary_entry")
class EntryEntity {

    @Embeddable
    public record Key(String dictionary, String code) implements Serializable {}

    @EmbeddedId
    Key key;

    String label;

    @Nullable
    String parent;

    /** Left out of every read, until a published product needs it or it is written through the API. */
    boolean draft;

    protected EntryEntity() {}

    EntryEntity(Key key, EntryRequest request) {
        this.key = key;
        this.label = request.label();
        this.parent = request.parent();
    }

    Dictionary.Entry toEntry() {
        return new Dictionary.Entry(key.code(), label, parent);
    }
}
