package shop.catalog.product.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A category that an import creates for drafts gives nothing away. */
@QuarkusTest
class DraftCategoryApiTest {

    private static final String HEADER = "sku,name,price,currency,category,published\n";

    private final Shop shop = new Shop();

    @BeforeEach
    void prepareALaunch() {
        shop.imports("", HEADER + "~-a,A,1,EUR,~ > Launch > Phones,false\n~-b,B,1,EUR,~ > Old,true\n", 2, 0, 0, 0);
        assertThat(publicCodes()).containsExactly("~", "~-old");
    }

    @Test
    void itAppearsWhenItsProductIsPublished() {
        Api.admin()
                .body("{\"published\": true}")
                .patch("/products/" + shop.id("~-a"))
                .then()
                .statusCode(200);

        assertThat(publicCodes()).containsExactly("~", "~-launch", "~-launch-phones", "~-old");
    }

    @Test
    void orWhenAnImportAddsAPublishedOne() {
        shop.imports("", HEADER + "~-c,C,1,EUR,~ > Launch,true\n", 1, 0, 0, 0);

        assertThat(publicCodes()).containsExactly("~", "~-launch", "~-old");
    }

    @Test
    void orWhenAWriterPutsIt() {
        Api.admin()
                .body(shop.own("{\"label\": \"Phones\", \"parent\": \"~-launch\"}"))
                .put(shop.own("/dictionaries/categories/entries/~-launch-phones"))
                .then()
                .statusCode(200);

        assertThat(publicCodes()).containsExactly("~", "~-launch", "~-launch-phones", "~-old");
    }

    private List<String> publicCodes() {
        return Api.anonymous().get("/dictionaries/categories").jsonPath().<String>getList("entries.code").stream()
                .filter(code -> code.startsWith(shop.own("~")))
                .map(code -> code.replace(shop.own("~"), "~"))
                .sorted()
                .toList();
    }
}
