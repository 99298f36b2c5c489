package cacheguard.cache;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.util.List;

/** Serialises values for loads and for the answers to writes alike, so that their tags agree. */
@Singleton
public record Documents(ObjectMapper mapper) {

    public Document of(Object value) {
        return of(value, List.of());
    }

    Document of(Object value, List<Dependency> dependencies) {
        try {
            return new Document(mapper.writeValueAsBytes(value), dependencies);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
