package cacheguard.ops.audit;

import com.fasterxml.jackson.annotation.JsonRawValue;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * One change by an operator.
 *
 * @param actor the token's subject
 * @param target a cache's name, or a client
 * @param details a JSON object that says what was asked
 */
public record AuditEntry(
        long id,
        Instant at,
        String actor,
        String action,
        String target,

        @JsonRawValue @Schema(type = SchemaType.OBJECT, implementation = Object.class)
        String details) {}
