package cacheguard.http.server;

import io.quarkus.resteasy.reactive.jackson.runtime.serialisers.BasicServerJacksonMessageBodyWriter;
import io.quarkus.resteasy.reactive.jackson.runtime.serialisers.FullyFeaturedServerJacksonMessageBodyWriter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.ext.MessageBodyWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import org.jboss.resteasy.reactive.server.core.ResteasyReactiveRequestContext;
import org.jboss.resteasy.reactive.server.spi.ServerMessageBodyWriter;

/**
 * Runs Quarkus's JSON writer early, so that a body's size is known while its headers can still change.
 *
 * <p>Only that writer's {@code writeResponse} applies {@code @SecureField}, {@code @CustomSerialization} and a class's
 * {@code @JsonView}. A plain mapper would send what they hide, and so would a {@code WriterInterceptor}.
 */
final class JsonWriter {

    private JsonWriter() {}

    /** Replaces a record by its JSON. Any other entity, and a record that has another writer, stays as it is. */
    static void writeAhead(ResteasyReactiveRequestContext call, ContainerResponseContext response) {
        MediaType mediaType = response.getMediaType();
        if (!(response.getEntity() instanceof Record value) || mediaType == null || call.getTarget() == null) {
            return;
        }
        Type type = call.hasGenericReturnType()
                ? call.getGenericReturnType()
                : call.getTarget().getReturnType();
        MessageBodyWriter<?> writer =
                call.getProviders().getMessageBodyWriter(value.getClass(), type, call.getAllAnnotations(), mediaType);
        if (writer instanceof BasicServerJacksonMessageBodyWriter basic) {
            response.setEntity(write(basic, value, type, call), new Annotation[0], mediaType);
        } else if (writer instanceof FullyFeaturedServerJacksonMessageBodyWriter full) {
            response.setEntity(write(full, value, type, call), new Annotation[0], mediaType);
        }
    }

    private static byte[] write(
            ServerMessageBodyWriter<Object> writer, Record value, Type type, ResteasyReactiveRequestContext call) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        call.setOutputStream(json);
        try {
            writer.writeResponse(value, type, call);
            return json.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            call.setOutputStream(null);
        }
    }
}
