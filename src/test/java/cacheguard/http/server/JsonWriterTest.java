package cacheguard.http.server;

import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;

import cacheguard.support.Api;
import com.fasterxml.jackson.annotation.JsonView;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.quarkus.resteasy.reactive.jackson.CustomSerialization;
import io.quarkus.resteasy.reactive.jackson.SecureField;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.lang.reflect.Type;
import java.util.function.BiFunction;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class JsonWriterTest {

    private static final String LONG = "x".repeat(3000);
    private static final String SECRET = "for staff only";

    interface Everybody {}

    interface Staff {}

    public record Viewed(
            @JsonView(Everybody.class) String text,
            @JsonView(Staff.class) String note) {}

    public record Secured(
            String text,
            @SecureField(rolesAllowed = "staff") String note) {}

    public static class ForEverybody implements BiFunction<ObjectMapper, Type, ObjectWriter> {
        @Override
        public ObjectWriter apply(ObjectMapper mapper, Type type) {
            return mapper.writerWithView(Everybody.class);
        }
    }

    /** What an adopter might write. It has no {@code @Produces}, since Quarkus needs none for JSON. */
    @Path("/tailored")
    @PermitAll
    public static class TailoredResource {

        @GET
        @Path("view")
        @Operation(hidden = true)
        @JsonView(Everybody.class)
        public Uni<Viewed> view() {
            return Uni.createFrom().item(new Viewed(LONG, SECRET));
        }

        @GET
        @Path("custom")
        @Operation(hidden = true)
        @CustomSerialization(ForEverybody.class)
        public Viewed custom() {
            return new Viewed(LONG, SECRET);
        }

        @GET
        @Path("secure")
        @Operation(hidden = true)
        public Secured secure() {
            return new Secured(LONG, SECRET);
        }

        @GET
        @Path("text")
        @Operation(hidden = true)
        @Produces(MediaType.TEXT_PLAIN)
        public Viewed text() {
            return new Viewed("a", "b");
        }
    }

    /** REST Assured asks for gzip, and undoes it. */
    @ParameterizedTest
    @ValueSource(strings = {"view", "custom", "secure"})
    void aHiddenFieldStaysHiddenInACompressedAnswer(String way) {
        Api.unchecked()
                .anonymous()
                .get("/tailored/" + way)
                .then()
                .statusCode(200)
                .body(not(containsString(SECRET)))
                .body("text", equalTo(LONG))
                .header("Content-Encoding", "gzip");
    }

    @Test
    void aSecureFieldIsShownToItsRole() {
        Api.unchecked().as("ada", "staff").get("/tailored/secure").then().body("note", equalTo(SECRET));
    }

    @Test
    void aRecordOfAnotherMediaTypeIsLeftToItsWriter() {
        Api.unchecked()
                .anonymous()
                .get("/tailored/text")
                .then()
                .contentType(containsString(MediaType.TEXT_PLAIN))
                .body(equalTo("Viewed[text=a, note=b]"));
    }
}
