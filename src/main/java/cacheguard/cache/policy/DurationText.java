package cacheguard.cache.policy;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.quarkus.runtime.configuration.DurationConverter;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Marks a duration that JSON carries as text: written in ISO 8601, and also read as the configuration spells it. */
@Retention(RetentionPolicy.RUNTIME)
@JacksonAnnotationsInside
@JsonFormat(shape = JsonFormat.Shape.STRING)
@JsonDeserialize(using = DurationText.Reader.class)
@Schema(implementation = String.class, description = "A duration in ISO 8601, or as in 500ms", examples = "PT5M")
public @interface DurationText {

    /** Takes {@code 500ms}, {@code 5m}, {@code PT1H}, or a number of seconds. */
    final class Reader extends JsonDeserializer<Duration> {

        @Override
        public Duration deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            String text = parser.getText();
            try {
                return Optional.ofNullable(DurationConverter.parseDuration(text))
                        .orElseThrow(IllegalArgumentException::new);
            } catch (IllegalArgumentException | ArithmeticException unreadable) {
                throw context.weirdStringException(text, Duration.class, "not a duration");
            }
        }
    }
}
