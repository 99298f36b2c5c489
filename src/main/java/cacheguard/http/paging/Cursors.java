package cacheguard.http.paging;

import cacheguard.cache.Documents;
import cacheguard.http.json.StrictJson;
import cacheguard.http.problem.ProblemException;
import jakarta.inject.Singleton;
import java.util.Base64;

/**
 * Turns a place in a list into opaque text and back.
 *
 * <p>Cursors are not signed, so a decoded one is input like any other: it is read as strictly as a body, and checked
 * against the constraints on its record, which needs {@code @RegisterForReflection}.
 */
@Singleton
public class Cursors {

    private final Documents documents;
    private final StrictJson json;

    Cursors(Documents documents, StrictJson json) {
        this.documents = documents;
        this.json = json;
    }

    public String encode(Record place) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(documents.of(place).json());
    }

    /** Throws a 400 if the text is not a cursor of this type. */
    public <T> T decode(String cursor, Class<T> type) {
        try {
            return json.bindValid(json.parse(Base64.getUrlDecoder().decode(cursor)), type);
        } catch (IllegalArgumentException | ProblemException forged) {
            throw ProblemException.invalid("cursor", "must be the 'next' of an earlier page of this list");
        }
    }
}
