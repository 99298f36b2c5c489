package cacheguard.http.problem;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Map;

/** The body of every error. It has no {@code type}, which RFC 9457 reads as "the status says it all". */
@RegisterForReflection
public record Problem(
        String title,
        int status,
        String detail,
        @JsonAnyGetter Map<String, Object> members) {

    public static final String MEDIA_TYPE = "application/problem+json";
}
