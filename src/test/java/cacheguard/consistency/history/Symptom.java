package cacheguard.consistency.history;

/** What an instance may show while a fault lasts. An outdated answer that is not marked is never among them. */
public enum Symptom {
    /** Requests get a 503, or no answer. */
    FAILURE,
    /** Answers are marked stale. */
    STALE,
    /** Lists say that they are catching up. */
    CATCHING_UP,
    /** Requests hang, so the writers keep away. The readers do not. */
    SILENCE
}
