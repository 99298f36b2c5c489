package cacheguard.cache;

/**
 * Who is reading, for the limit on reads that find nothing in the database.
 *
 * @param id a token's subject or a network address
 * @param exempt whether the limit leaves this client alone
 */
public record Client(String id, boolean exempt) {

    /** The service itself, as when it preloads. */
    public static final Client INTERNAL = new Client("internal", true);
}
