package cacheguard.http.cached;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.http.problem.ProblemException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFormatTest {

    @ParameterizedTest
    @ValueSource(strings = {"1", "10", "9223372036854775807"})
    void acceptsAnId(String id) {
        assertThat(KeyFormat.ID.require("id", id)).isEqualTo(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "01", "-1", "+1", "1.0", "1e3", " 1", "1 ", "١", "9223372036854775808"})
    void refusesEveryOtherSpelling(String id) {
        assertThatThrownBy(() -> KeyFormat.ID.require("id", id)).isInstanceOf(ProblemException.class);
    }

    @Test
    void countsCharactersAsPostgresDoes() {
        assertThat(KeyFormat.text(2).accepts("🦉🦉")).isTrue();
        assertThat(KeyFormat.text(2).accepts("abc")).isFalse();
        assertThat(KeyFormat.text(2).accepts("a\n")).isFalse();
    }
}
