package shop.catalog.product.transfer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EITHER                  | 12,5      | 12.5
            EITHER                  | 12.50     | 12.5
            EITHER                  | .5        | 0.5
            EITHER                  | 0,125     | 0.125
            EITHER                  | 1250      | 1250
            EITHER                  | 1.234,50  | 1234.5
            EITHER                  | 1,234.50  | 1234.5
            EITHER                  | 1 234,50  | 1234.5
            EITHER                  | 1\u202f234 | 1234
            EITHER                  | 1’234.50  | 1234.5
            EITHER                  | 1.234.567 | 1234567
            EITHER                  | 1.105E+01 | 11.05
            EITHER_PREFERRING_POINT | 1.250     | 1.25
            EITHER_PREFERRING_POINT | 12,5      | 12.5
            POINT                   | 1,250     | 1250
            COMMA                   | 1,250     | 1.25
            COMMA                   | 1.250     | 1250
            """)
    void readsWhatHasOneMeaning(Decimals decimals, String text, String value) {
        assertThat(decimals.parse(text)).isEqualByComparingTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EITHER                  | 1.250       | decimal=point
            EITHER                  | 1,250       | decimal=point
            EITHER_PREFERRING_POINT | 1,250       | decimal=point
            POINT                   | 12,5        | such as 12.50
            COMMA                   | 12.5        | such as 12,50
            EITHER                  | $12         | plain number
            EITHER                  | 12 50       | plain number
            EITHER                  | NaN         | plain number
            EITHER                  | 1e999999999 | plain number
            """)
    void refusesTheRest(Decimals decimals, String text, String cause) {
        assertThatThrownBy(() -> decimals.parse(text)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EITHER                  | 1,200 | 1200
            EITHER                  | 1.200 | 1200
            EITHER_PREFERRING_POINT | 1,200 | 1200
            EITHER_PREFERRING_POINT | 5,000 | 5000
            EITHER_PREFERRING_POINT | 5.000 | 5
            COMMA                   | 5,000 | 5
            """)
    void aWholeNumberHasThousandsRatherThanAFraction(Decimals decimals, String text, String value) {
        assertThat(decimals.parseWhole(text)).isEqualByComparingTo(value);
    }

    @Test
    void unlessTheFractionIsZero() {
        assertThatThrownBy(() -> Decimals.EITHER.parseWhole("5,000")).hasMessageContaining("decimal=point");
    }
}
