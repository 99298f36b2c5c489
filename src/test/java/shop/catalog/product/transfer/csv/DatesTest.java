package shop.catalog.product.transfer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.ws.rs.core.Response.Status;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {

    private static final Instant NOW = Instant.parse("2027-01-15T00:00:00Z");
    private static final Dates BERLIN = new Dates(ZoneId.of("Europe/Berlin"), NOW);
    private static final Column CELL = new Column("ends", 0);

    private final Faults faults = Faults.refusing(Status.BAD_REQUEST);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-12-31 23:59:59",
                "2027-01-01 0:00:00",
                "2026-12-31T23:00:00Z",
                "2026-12-31T18:00:00.000-05:00",
                "2026-12-31 18:00:00 -0500",
                "2026/12/31",
                "31.12.2026 23:59",
                "31.12.26",
                "31/12/2026",
                "12/31/26 11:59 PM",
                "1/1/2027 12:00:00 AM",
                "31-12-2026",
                "31-Dec-26",
                "31 December 2026",
                "Dec 31, 2026",
                "2026年12月31日"
            })
    void readsTheEndOfADayAsSpreadsheetsSaveIt(String text) {
        assertThat(BERLIN.end(row(text), CELL)).isEqualTo("2026-12-31T23:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "2027-07-01,                  2027-06-30T22:00:00Z,        2027-07-01T22:00:00Z",
        "2027-07-01 9:30,             2027-07-01T07:30:00Z,        2027-07-01T07:30:00Z",
        "2027-07-01T23:59:59.000001Z, 2027-07-01T23:59:59.000001Z, 2027-07-01T23:59:59.000001Z",
        "01/02/2026,                  2026-01-01T23:00:00Z,        2026-02-01T23:00:00Z"
    })
    void aStartAndAnEndDifferOnlyWhereTheTextLeavesRoom(String text, Instant start, Instant end) {
        assertThat(BERLIN.start(row(text), CELL)).isEqualTo(start);
        assertThat(BERLIN.end(row(text), CELL)).isEqualTo(end);
    }

    @Test
    void theLastDayThatCanBeWrittenEndsInItsOwnYear() {
        assertThat(new Dates(null, NOW).end(row("9999-12-31"), CELL)).isEqualTo("9999-12-31T23:59:59.999999Z");
    }

    @ParameterizedTest
    @CsvSource({
        "soon, is not a date",
        "2026-02-30, is not a date",
        "13/13/2026, is not a date",
        "12/31, is not a date",
        "2026-12-31 noon, is not a date",
        "01/02/2027, could be two days",
        "03/04/2027, could be two days"
    })
    void refusesOtherText(String text, String cause) {
        assertThat(BERLIN.end(row(text), CELL)).isNull();
        assertThatThrownBy(faults::refuseIfAny).hasMessageContaining(cause);
    }

    private Row row(String cell) {
        return new Row(2, new String[] {cell}, Decimals.EITHER, faults);
    }
}
