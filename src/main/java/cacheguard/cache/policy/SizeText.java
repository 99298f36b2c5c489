package cacheguard.cache.policy;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Optional;

/** Marks a size that JSON carries as a number of bytes, and that is also read as the configuration spells it. */
@Retention(RetentionPolicy.RUNTIME)
@JacksonAnnotationsInside
@JsonDeserialize(using = SizeText.Reader.class)
public @interface SizeText {

    /** Takes {@code "96M"}, {@code "512K"}, or a number of bytes. */
    @RegisterForReflection
    final class Reader extends JsonDeserializer<Long> {

        @Override
        public Long deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (!parser.hasToken(JsonToken.VALUE_STRING)) {
                return context.readValue(parser, Long.class);
            }
            String text = parser.getText();
            try {
                return Optional.ofNullable(new MemorySizeConverter().convert(text))
                        .orElseThrow(IllegalArgumentException::new)
                        .asLongValue();
            } catch (IllegalArgumentException | ArithmeticException unreadable) {
                throw context.weirdStringException(text, MemorySize.class, "not a size");
            }
        }
    }
}
