package shop.catalog.user;

import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Converts between a profile's row, which holds its preferences as JSON text, and the API's records. */
@Singleton
record ProfileMapper(ObjectMapper json) {

    private static final int MAX_PREFERENCES_LENGTH = 8_192;

    Profile toProfile(ProfileEntity row) {
        try {
            ObjectNode preferences = json.readValue(row.preferences, ObjectNode.class);
            return new Profile(row.id, row.displayName, row.avatarUrl, row.locale, preferences);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    Profile update(ProfileEntity row, ProfileRequest request) {
        row.displayName = request.displayName();
        row.avatarUrl = request.avatarUrl();
        row.locale = request.locale();
        row.preferences = toText(request.preferences());
        return toProfile(row);
    }

    private static String toText(@Nullable JsonNode preferences) {
        if (preferences == null || preferences.isNull()) {
            return "{}";
        }
        String text = preferences.toString();
        if (!preferences.isObject() || text.length() > MAX_PREFERENCES_LENGTH) {
            throw ProblemException.invalid(
                    "preferences", "must be an object of at most " + MAX_PREFERENCES_LENGTH + " characters");
        }
        return text;
    }
}
