package shop.catalog.user;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a shop shows of a user. It is cached, so contact details have no place in it. */
@RegisterForReflection
record Profile(
        @Schema(examples = "auth0|5f7c8ec7") String id,
        @Schema(examples = "Night Owl") String displayName,
        @Nullable String avatarUrl,
        @Schema(examples = "en-GB") @Nullable String locale,

        @Schema(type = SchemaType.OBJECT, implementation = Object.class)
        ObjectNode preferences) {

    ProfileRequest toRequest() {
        return new ProfileRequest(displayName, avatarUrl, locale, preferences);
    }
}
