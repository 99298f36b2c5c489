package cacheguard.http.conditional;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the lines of an {@code If-Match} or {@code If-None-Match} header. */
final class EntityTags {

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

    private EntityTags() {}

    /**
     * Whether the header names what is there: {@code *} anything that exists, and a list whatever has one of its tags.
     *
     * <p>A weak tag counts even in {@code If-Match}, where RFC 9110 says that it must not. A weak tag is
     * only ever a strong one of ours, as we or a proxy have marked it on compressing, and still names one exact version.
     */
    static boolean name(List<String> lines, boolean exists, @Nullable String tag) {
        for (String line : lines) {
            if (line.equals("*") ? exists : line.equals(tag)) {
                return true;
            }
            for (Matcher quoted = QUOTED.matcher(line); quoted.find(); ) {
                if (quoted.group().equals(tag)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a line names anything at all. An unquoted tag does not. */
    static boolean isLegible(String line) {
        return line.equals("*") || QUOTED.matcher(line).find();
    }
}
