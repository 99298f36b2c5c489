package cacheguard.http.json;

/** JSON's escapes can spell what PostgreSQL cannot store: NUL, and half of a surrogate pair. */
public final class StorableText {

    private StorableText() {}

    public static boolean accepts(String text) {
        return text.codePoints().noneMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE);
    }
}
