package cacheguard.redis;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Unchecked;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the shipped ACL equal to the commands in the sources, rarely run ones included. */
class AclTest {

    private static final Set<String> SENT_BY_THE_CLIENT = Set.of("select", "asking", "cluster");

    @Test
    void theAclAllowsWhatTheServiceSendsAndNothingMore() throws IOException {
        String sources;
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            sources = files.filter(Files::isRegularFile)
                    .map(file -> Unchecked.get(() -> Files.readString(file)))
                    .collect(joining());
        }
        Set<String> used = matches("(?:\\bCommand\\.|redis\\.p?call\\(')([A-Z.]+)", sources);
        Set<String> allowed = matches(
                "\\+([a-z.]+)",
                Files.readString(Path.of("redis/server.acl")) + Files.readString(Path.of("redis/bloom.acl")));

        assertThat(allowed)
                .containsExactlyInAnyOrderElementsOf(Sets.union(used, SENT_BY_THE_CLIENT))
                .doesNotContain("keys", "flushall", "flushdb", "config");
    }

    private static Set<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1).toLowerCase(Locale.ROOT))
                .collect(toSet());
    }
}
