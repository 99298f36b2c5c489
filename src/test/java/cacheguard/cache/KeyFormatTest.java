package cacheguard.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFormatTest {

    @ParameterizedTest
    @ValueSource(strings = {"1", "10", "9223372036854775807"})
    void acceptsAnId(String id) {
        assertThat(KeyFormat.ID.require("id", id)).hasToString(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "01", "-1", "+1", "1.0", "1e3", " 1", "1 ", "١", "9223372036854775808"})
    void refusesEveryOtherSpelling(String id) {
        assertThatThrownBy(() -> KeyFormat.ID.require("id", id)).isInstanceOf(InvalidKeyException.class);
    }

    @Test
    void countsCharactersAsPostgresDoes() {
        assertThat(KeyFormat.text(2).parse("🦉🦉")).isNotNull();
        assertThat(KeyFormat.text(2).parse("abc")).isNull();
        assertThat(KeyFormat.text(2).parse("a\n")).isNull();
    }

    @Test
    void aUuidHasOnlyTheSpellingThatPostgresGivesIt() {
        String uuid = "0a1b2c3d-0000-4000-8000-00000000000f";

        assertThat(KeyFormat.UUID.parse(uuid)).hasToString(uuid);
        assertThat(KeyFormat.UUID.parse(uuid.replace('f', 'F'))).isNull();
        assertThat(KeyFormat.UUID.parse("a1b2c3d-0-4000-8000-f")).isNull();
    }

    @ParameterizedTest
    @CsvSource({"a, true", "a-1, true", "a-12, false", "-a, false", "A, false", "'', false"})
    void aSlugIsShortAndInLowerCase(String text, boolean accepted) {
        assertThat(KeyFormat.slug(3).parse(text) != null).isEqualTo(accepted);
    }
}
