package shop.catalog.deploy;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Notes each type that the service's Jackson reads or writes under {@code @QuarkusTest}, for {@link JsonTypesIT}. */
@Singleton
class JsonTypeRecorder implements ObjectMapperCustomizer {

    static final Path FILE = Path.of("target", "json-types.txt");

    @Override
    public void customize(ObjectMapper mapper) {
        mapper.registerModule(new SimpleModule("json-type-recorder")
                .setSerializerModifier(new BeanSerializerModifier() {
                    @Override
                    public JsonSerializer<?> modifySerializer(
                            SerializationConfig config, BeanDescription type, JsonSerializer<?> serializer) {
                        return noted(type, serializer);
                    }
                })
                .setDeserializerModifier(new BeanDeserializerModifier() {
                    @Override
                    public JsonDeserializer<?> modifyDeserializer(
                            DeserializationConfig config, BeanDescription type, JsonDeserializer<?> deserializer) {
                        return noted(type, deserializer);
                    }
                }));
    }

    private static synchronized <T> T noted(BeanDescription type, T unchanged) {
        Unchecked.run(() -> Files.write(FILE, List.of(type.getBeanClass().getName()), CREATE, APPEND));
        return unchanged;
    }
}
