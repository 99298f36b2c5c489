package shop.catalog.template;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds {@code docs/adopting.md} to the example that it quotes. */
class GuideTest {

    private static final Pattern QUOTE = Pattern.compile("```(?:java|sql|properties)\n(.*?)```", Pattern.DOTALL);

    /** The constructor's line and the read's replace ones that an ordinary resource has. */
    private static final Pattern ADDED_FOR_THE_CACHE = Pattern.compile("cache;|@FrontFiltered|@CoherentWrite");

    private static final Pattern SHOP_TEXT = Pattern.compile(
            "(?<!pg_)catalog[._:;\"]|CATALOG_|\"/(products|product-groups|stock|users|dictionaries)\\b");

    private static final String STORE = "src/example/java/shop/catalog/store/";

    @Test
    void everyQuoteIsInTheExample() throws IOException {
        List<String> quotes = QUOTE.matcher(read("docs/adopting.md"))
                .results()
                .map(quote -> quote.group(1).strip())
                .toList();

        try (Stream<Path> files = Files.walk(Path.of("src/example"))) {
            String example = files.filter(Files::isRegularFile)
                    .map(file -> read(file.toString()))
                    .collect(joining());
            assertThat(example).contains(quotes);
        }
    }

    /** Counts the whole loader, and each other line that names the cache, but no import, comment or blank line. */
    @Test
    void cachingStoresTakesAtMostTwentyLines() {
        Stream<String> lines = Stream.of(
                        read(STORE + "StoreLoader.java").lines(),
                        read("src/example/V1__stores.sql").lines().filter(line -> line.contains("'stores'")),
                        (read(STORE + "StoreResource.java") + read(STORE + "StoreService.java"))
                                .lines()
                                .filter(ADDED_FOR_THE_CACHE.asPredicate()))
                .flatMap(part -> part);

        assertThat(lines.filter(line -> !line.strip().matches("|(package|import|/\\*\\*) .*")))
                .hasSizeLessThanOrEqualTo(20);
    }

    /** No class is needed to depend on the shop: its name or one of its paths in a text would do. */
    @Test
    void whatAnAdopterKeepsHasNoTextThatOnlyTheShopAnswersTo() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src"))) {
            assertThat(files.map(Path::toString).filter(file -> file.matches(".*/java/cacheguard/.*\\.java")))
                    .filteredOn(file -> SHOP_TEXT.matcher(read(file)).find())
                    .as("files that should use Service.NAME or a TestedService, or move to the shop")
                    .containsExactly("src/main/java/cacheguard/Service.java");
        }
    }

    @Test
    void theExampleIsNoPartOfTheService() {
        assertThat(getClass().getResource("/shop/catalog/store")).isNull();
        assertThat(getClass().getResource("/db/migration/V1__stores.sql")).isNull();
    }

    private static String read(String file) {
        return Unchecked.get(() -> Files.readString(Path.of(file)));
    }
}
