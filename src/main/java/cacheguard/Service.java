package cacheguard;

/** The one line of this package that an adopter changes. */
public final class Service {

    /** Starts the name of every setting, metric and Redis key, and names the cache in {@code Cache-Status}. */
    public static final String NAME = "catalog";

    private Service() {}
}
