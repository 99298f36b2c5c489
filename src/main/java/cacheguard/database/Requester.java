package cacheguard.database;

import org.jspecify.annotations.Nullable;

/**
 * For whom a call to the database is made.
 *
 * @param client a subject or an address, each of which gets a fair share of a lane
 * @param row names what the call will lock, if that is known
 */
public record Requester(String client, @Nullable String row) {

    /** The service itself: its jobs, and work that several requests share. */
    public static final Requester SERVICE = new Requester("", null);

    /** Knows whose request the current thread is handling. */
    public interface Source {
        Requester current();
    }
}
