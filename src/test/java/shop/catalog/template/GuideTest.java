package shop.catalog.template;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds {@code docs/adopting.md} to the example that it quotes. */
class GuideTest {

    private static final Pattern QUOTE = Pattern.compile("```(?:java|sql|properties)\n(.*?)```", Pattern.DOTALL);

    private final String loader = read("src/example/java/shop/catalog/store/StoreLoader.java");
    private final String resource = read("src/example/java/shop/catalog/store/StoreResource.java");
    private final String migration = read("src/example/V10__stores.sql");
    private final String settings = read("src/example/stores.properties");

    @Test
    void everyQuoteIsInTheExample() {
        List<String> quotes = QUOTE.matcher(read("docs/adopting.md"))
                .results()
                .map(quote -> quote.group(1))
                .toList();

        assertThat(loader + resource + migration + settings).contains(quotes);
    }

    @Test
    void cachingTheExampleTakesAtMostThirtyLinesBesideImports() {
        Stream<String> lines = Stream.of(
                        loader.lines().filter(line -> !line.startsWith("import ")),
                        settings.lines(),
                        migration.lines().filter(line -> line.contains("cache_track")),
                        resource.lines().filter(line -> line.contains("@CoherentWrite")))
                .flatMap(part -> part);

        assertThat(lines.filter(line -> !line.isBlank())).hasSizeLessThanOrEqualTo(30);
    }

    @Test
    void theExampleIsNoPartOfTheService() {
        assertThat(getClass().getResource("/shop/catalog/store")).isNull();
        assertThat(getClass().getResource("/db/migration/V10__stores.sql")).isNull();
    }

    private static String read(String file) {
        return Unchecked.get(() -> Files.readString(Path.of(file)));
    }
}
