package shop.catalog.user;

import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** How to reach a user. It is read from the database every time, and never cached or logged. */
@RegisterForReflection
record Contact(
        @Email @Size(min = 3, max = 254) @Schema(examples = "owl@shop.example") @Nullable
        String email,

        @Pattern(regexp = "\\+?[0-9(][0-9 ()./-]{2,30}", message = "must be a phone number such as +44 20 7946 0000")
        @Schema(examples = "+44 20 7946 0000")
        @Nullable
        String phone) {

    @Override
    public String toString() {
        return "Contact[hidden]";
    }
}
