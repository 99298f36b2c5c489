package shop.catalog.user;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a caller sets of a profile. The id comes from the path, so a profile can be sent back as it was read. */
@JsonIgnoreProperties("id")
record ProfileRequest(
        @NotBlank @Size(max = 200) @Schema(examples = "Night Owl")
        String displayName,

        @Size(max = 2_000)
        @Pattern(regexp = "https?://\\S+", message = "must be an http or https URL")
        @Schema(examples = "https://shop.example/avatars/owl.png")
        @Nullable
        String avatarUrl,

        @Pattern(regexp = "[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8}){0,6}", message = "must be a language tag such as en-GB")
        @Schema(examples = "en-GB")
        @Nullable
        String locale,

        @Schema(
                type = SchemaType.OBJECT,
                implementation = Object.class,
                description = "Any JSON object of up to 8,192 characters",
                examples = "{\"newsletter\": true}")
        @Nullable
        JsonNode preferences) {}
