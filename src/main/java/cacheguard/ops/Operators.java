package cacheguard.ops;

/** Who may call the admin API. */
public final class Operators {

    public static final String ROLE = "operator";

    private Operators() {}
}
