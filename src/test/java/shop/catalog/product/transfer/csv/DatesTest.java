package shop.catalog.product.transfer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.ws.rs.core.Response.Status;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-12-31 23:59:59",
                "2026-12-31T00:00:00Z",
                "2026/12/31",
                "31.12.2026 00:00",
                "31.12.26",
                "31/12/2026",
                "12/31/26 11:59 PM",
                "31-12-2026",
                "31-Dec-26",
                "31 December 2026",
                "Dec 31, 2026",
                "2026年12月31日"
            })
    void readsADayAsSpreadsheetsSaveIt(String text) {
        assertThat(Dates.readings(text)).containsExactly(LocalDate.of(2026, 12, 31));
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "2026-02-30", "13/13/2026", "12/31"})
    void findsNoneInOtherText(String text) {
        assertThat(Dates.readings(text)).isEmpty();
    }

    @Test
    void twoReadingsAreRefusedWhereTheyDisagreeAboutToday() {
        Faults faults = Faults.refusing(Status.BAD_REQUEST);
        Row row = new Row(2, new String[] {"01/02/2027"}, Decimals.EITHER, faults);
        Column ends = new Column("ends", 0);

        assertThat(row.dayAgainst(LocalDate.of(2027, 3, 1), ends)).isNegative();
        assertThat(row.dayAgainst(LocalDate.of(2027, 1, 15), ends)).isNull();
        assertThatThrownBy(faults::refuseIfAny).hasMessageContaining("could be two days");
    }
}
