package cacheguard.http.openapi;

import cacheguard.http.openapi.BodySchemas.Use;
import cacheguard.http.problem.Problem;
import cacheguard.http.problem.ProblemMembers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.IndexView;

/** The bodies of errors: the common problem, and one for each package that declares {@link ProblemMembers}. */
final class ProblemSchemas {

    static final String NAME = Problem.class.getSimpleName();

    private final Map<String, String> namesByPackage = new HashMap<>();

    ProblemSchemas(IndexView index, BodySchemas schemas) {
        Schema common = finish(NAME, schemas);
        for (AnnotationInstance marked : index.getAnnotations(ProblemMembers.class)) {
            ClassInfo members = marked.target().asClass();
            namesByPackage.put(members.name().packagePrefix(), Records.schemaName(members));
        }
        for (String name : namesByPackage.values()) {
            Schema problem = finish(name, schemas);
            Map<String, Schema> properties = new LinkedHashMap<>(common.getProperties());
            problem.getProperties().forEach((member, schema) -> properties.merge(member, schema, Schemas::anyOf));
            problem.properties(properties).required(common.getRequired()).description(common.getDescription());
        }
    }

    static Schema common() {
        Schema fieldError = Schemas.of(SchemaType.OBJECT)
                .required(List.of("field", "cause"))
                .addProperty("field", text("price"))
                .addProperty("cause", text("must be a number"));
        return Schemas.of(SchemaType.OBJECT)
                .description("An RFC 9457 problem")
                .addProperty("title", text("Bad Request"))
                .addProperty("status", Schemas.of(SchemaType.INTEGER).addExample(400))
                .addProperty("detail", text("price must be a number"))
                .addProperty("errors", Schemas.of(SchemaType.ARRAY).items(fieldError))
                .addProperty("field", text("version").description("In a 409, the field that conflicts"));
    }

    Content of(Call call) {
        String name =
                namesByPackage.getOrDefault(call.method().getDeclaringClass().getPackageName(), NAME);
        return OASFactory.createContent()
                .addMediaType(
                        Problem.MEDIA_TYPE,
                        OASFactory.createMediaType()
                                .schema(OASFactory.createSchema().ref(name)));
    }

    private static Schema finish(String name, BodySchemas schemas) {
        return schemas.resolve(schemas.of(OASFactory.createSchema().ref(name), Use.ANSWER));
    }

    private static Schema text(String example) {
        return Schemas.of(SchemaType.STRING).addExample(example);
    }
}
