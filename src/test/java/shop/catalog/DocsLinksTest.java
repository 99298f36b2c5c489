package shop.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The docs link to classes and to each other's headings, and a renaming must not leave such a link behind. */
class DocsLinksTest {

    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    private record Link(Path page, Path target, String anchor) {

        boolean broken() {
            return !Files.exists(target)
                    || (!anchor.isEmpty() && anchors(target).noneMatch(anchor::equals));
        }
    }

    @Test
    void everyLinkLeadsToAFileOrAHeading() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            List<Link> links = Stream.concat(docs, Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")))
                    .filter(file -> file.toString().endsWith(".md"))
                    .flatMap(DocsLinksTest::links)
                    .toList();

            assertThat(links).isNotEmpty().filteredOn(Link::broken).isEmpty();
        }
    }

    private static Stream<Link> links(Path page) {
        return LINK.matcher(prose(page))
                .results()
                .map(link -> new Link(
                        page, link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)), link.group(2)));
    }

    private static Stream<String> anchors(Path page) {
        return HEADING.matcher(prose(page))
                .results()
                .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
                .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'));
    }

    private static String prose(Path page) {
        return Unchecked.get(() -> Files.readString(page)).replaceAll("(?s)```.*?```", "");
    }
}
