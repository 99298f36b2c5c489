package shop.catalog.feed;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Says that something has changed, and not how. */
@RegisterForReflection
record FeedItem(
        Type type,

        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Schema(description = "A product's id or a dictionary's name; left out for all of the type", examples = "42")
        @Nullable
        String id) {

    /** What to fetch: a product, its stock, or a dictionary. */
    @RegisterForReflection
    @Schema(
            name = "FeedItemType",
            enumeration = {"product", "availability", "dictionary"})
    enum Type {
        PRODUCT,
        AVAILABILITY,
        DICTIONARY;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
