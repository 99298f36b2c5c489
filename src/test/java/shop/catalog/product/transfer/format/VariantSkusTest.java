package shop.catalog.product.transfer.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class VariantSkusTest {

    @Test
    void joinsTheHandleAndTheOptions() {
        assertThat(VariantSkus.derive("shirt", List.of("", "", ""))).isEqualTo("shirt");
        assertThat(VariantSkus.derive("shirt", List.of("Navy Blue", "XL", ""))).isEqualTo("shirt--navy-blue--xl");
        assertThat(VariantSkus.derive("shirt", List.of("红色"))).isEqualTo("shirt--红色");
    }

    @Test
    void fitsASkuHoweverLongTheHandle() {
        String handle = "h".repeat(255);

        assertThat(VariantSkus.derive(handle, List.of("S")))
                .hasSizeLessThanOrEqualTo(255)
                .isNotEqualTo(VariantSkus.derive(handle, List.of("M")));
    }

    @Test
    void keepsSimilarVariantsApart() {
        assertThat(List.of(
                        VariantSkus.derive("lens", List.of("+1.5")),
                        VariantSkus.derive("lens", List.of("-1.5")),
                        VariantSkus.derive("lens", List.of("1", "5")),
                        VariantSkus.derive("lens", List.of("1 5")),
                        VariantSkus.derive("lens-1-5", List.of())))
                .doesNotHaveDuplicates();
    }
}
