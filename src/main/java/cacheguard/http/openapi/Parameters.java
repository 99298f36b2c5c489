package cacheguard.http.openapi;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.Paths;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;

/**
 * Describes parameters as a client sends them. A resource takes a key as text, to check its spelling, so a key gets the
 * type that it has in the answers.
 */
record Parameters(Paths paths, BodySchemas schemas) {

    private static final Set<String> TAG_HEADERS = Set.of(HttpHeaders.IF_MATCH, HttpHeaders.IF_NONE_MATCH);

    void describe(Call call) {
        if (call.verb() == PathItem.HttpMethod.GET && !call.takes(HttpHeaders.IF_NONE_MATCH)) {
            call.operation()
                    .addParameter(OASFactory.createParameter()
                            .name(HttpHeaders.IF_NONE_MATCH)
                            .in(Parameter.In.HEADER));
        }
        for (Parameter parameter : call.parameters()) {
            String name = parameter.getName();
            if (parameter.getSchema() != null) {
                parameter.setSchema(schemas.of(parameter.getSchema(), BodySchemas.Use.REQUEST));
            }
            if (TAG_HEADERS.contains(name)) {
                parameter.description("ETags with commas between, or *").schema(Schemas.of(SchemaType.STRING));
            } else if (name.endsWith(".*")) {
                describeFamily(parameter);
            } else if (parameter.getIn() == Parameter.In.PATH) {
                String upToKey = call.path().substring(0, call.path().indexOf("{" + name + "}") + name.length() + 2);
                answered(upToKey, name).map(Parameters::typeOf).ifPresent(parameter::setSchema);
            } else if (name.equals("ids")) {
                answered(call.path(), "missing").ifPresent(parameter::setSchema);
            }
        }
    }

    /** OpenAPI has no wildcard in a name. It sends each member of an exploded object as a parameter of its own. */
    private static void describeFamily(Parameter family) {
        String prefix = family.getName().replace(".*", "");
        Schema values = family.getSchema();
        family.name(prefix)
                .style(Parameter.Style.FORM)
                .explode(true)
                .schema(Schemas.of(SchemaType.OBJECT)
                        .propertyNames(Schemas.of(SchemaType.STRING).pattern("^" + prefix + "\\.."))
                        .additionalPropertiesSchema(
                                values.getItems() == null ? values : Schemas.anyOf(values.getItems(), values)));
    }

    /** Finds a field of what a GET of this path answers. */
    private Optional<Schema> answered(String path, String field) {
        return Optional.ofNullable(paths.getPathItem(path))
                .map(PathItem::getGET)
                .map(read -> read.getResponses().getAPIResponse("200"))
                .map(ok -> ok.getContent())
                .map(content -> content.getMediaType(MediaType.APPLICATION_JSON))
                .map(body -> body.getSchema())
                .map(body -> Schemas.properties(schemas.resolve(body)).get(field))
                .map(schemas::resolve);
    }

    private static Schema typeOf(Schema field) {
        return Schemas.of(field.getType().get(0)).format(field.getFormat()).examples(field.getExamples());
    }
}
