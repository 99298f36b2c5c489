package cacheguard.http.cached;

import cacheguard.cache.Document;

/** The JSON of a list that was answered from an index in this process. A resource returns it as it is. */
public record QueryAnswer(Document document, Freshness freshness) {

    /** What {@code Cache-Status} says of it. */
    public enum Freshness {
        CURRENT,
        /** The index has yet to apply changes that it knows of. */
        CATCHING_UP,
        /** This instance cannot reach the database to learn of changes. */
        STALE
    }
}
