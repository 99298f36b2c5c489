package shop.catalog.deploy;

import cacheguard.support.ChildProcess;
import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Kubernetes objects, read strictly: an unknown kind, an unknown field or a value of the wrong type fails. */
record Manifests(List<HasMetadata> objects) {

    private static final KubernetesSerialization KINDS = new KubernetesSerialization();
    private static final ObjectMapper STRICT = YAMLMapper.builder()
            .annotationIntrospector(new JacksonAnnotationIntrospector() {
                // The model would otherwise keep unknown fields in a map.
                @Override
                public Boolean hasAnySetter(Annotated member) {
                    return false;
                }
            })
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    /** Builds a folder under {@code k8s/}. */
    static Manifests build(String folder) {
        return parse(render(folder));
    }

    static String render(String folder) {
        return ChildProcess.run(List.of("kubectl", "kustomize", "k8s/" + folder), Map.of());
    }

    static Manifests parse(String yaml) {
        List<JsonNode> documents = Unchecked.get(() ->
                STRICT.readerFor(JsonNode.class).<JsonNode>readValues(yaml).readAll());
        return new Manifests(documents.stream().map(Manifests::typed).toList());
    }

    <T extends HasMetadata> Stream<T> all(Class<T> kind) {
        return objects.stream().filter(kind::isInstance).map(kind::cast);
    }

    Container service() {
        return named(Deployment.class, "catalog")
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0);
    }

    /** The service's variables. One that comes from a Secret is empty. */
    Map<String, String> environment() {
        Container service = service();
        Map<String, String> environment = new HashMap<>();
        service.getEnvFrom()
                .forEach(source -> environment.putAll(
                        named(ConfigMap.class, source.getConfigMapRef().getName())
                                .getData()));
        service.getEnv()
                .forEach(variable ->
                        environment.put(variable.getName(), Objects.requireNonNullElse(variable.getValue(), "")));
        return environment;
    }

    private <T extends HasMetadata> T named(Class<T> kind, String name) {
        return all(kind)
                .filter(object -> object.getMetadata().getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static HasMetadata typed(JsonNode document) {
        String kind = document.path("kind").asText();
        Class<?> type = KINDS.getRegisteredKubernetesResource(
                document.path("apiVersion").asText(), kind);
        return (HasMetadata) STRICT.convertValue(document, Objects.requireNonNull(type, "No such kind: " + kind));
    }
}
