package shop.catalog.product.transfer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.http.problem.ProblemException;
import jakarta.ws.rs.core.Response.Status;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTableTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,price\n\"Mug, blue\",12.5\nCap,3\n",
                "\uFEFF\"name\",price\r\n\"Mug, blue\",12.5\r\nCap,3",
                "name,price\r\"Mug, blue\",12.5\rCap,3\r",
                "sep=;\nname;price\nMug, blue;12,5\nCap;3\n",
                "name\tprice\nMug, blue\t12.5\nCap\t3\n",
                "\"name\";\"price\"\n\"Mug, blue\";\"12,5\"\n\"Cap\";\"3\"\n",
                " NAME , Price \n \"Mug, blue\" , 12.5\nCap , 3\n",
                "\"Spring list, 5\" rims\n\nname,price,\n\"Mug, blue\",12.5,\n\n  \n,,\nCap,3,\n,,\n",
                "price,notes,name\n12.5,x,\"Mug, blue\"\n3,,Cap\n"
            })
    void readsAFileHoweverItWasSaved(String file) {
        assertThat(read(file)).containsExactly("Mug, blue=12.5", "Cap=3");
    }

    @Test
    void numbersRowsAsASpreadsheetDoes() {
        assertRefused("Title\n\nname,price\n\"two\nlines\",1\n\nCap,x\n", "row 6, column 'price': 'x' is not");
    }

    @Test
    void refusesRowsThatDoNotMatchTheHeader() {
        assertRefused("name,price\nMug,12,5\n", "row 2: has 3 cells, but the header has 2");
        assertRefused("name,price\nMug,1\nCa", "row 3: has 1 cells");
        assertRefused("name,price,Price\nMug,1,2\n", "price stands twice");
    }

    @Test
    void aRowMayBeShortOnlyAsFarAsAllowedAndIfItsLineEnds() {
        assertThat(read("name,price,a,b\nMug,1\nCap,2,x,y", 2)).containsExactly("Mug=1", "Cap=2");
        assertThat(read("name,price,a,b\nCap,2,x,y\nMug,1\r\n", 2)).containsExactly("Cap=2", "Mug=1");
        assertThatThrownBy(() -> read("name,price,a,b\nMug,1\nCap,2", 2)).hasMessageContainingAll("row 3", "cut off");
        assertThatThrownBy(() -> read("name,price,a,b\nMug\nCap,2,x,y\n", 2))
                .hasMessageContaining("row 2: has 1 cells");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$12.50", "12,50 €", "12,50\u00a0zł", "EUR 12.50", "12.50CHF", "R$ 12,50", "Rs. 12.50"})
    void aPriceMayHaveItsCurrencySign(String price) {
        assertThat(read("name;price\nMug;" + price)).containsExactly("Mug=12.50");
    }

    @ParameterizedTest
    @ValueSource(strings = {"12 kg", "ca 12", "12k", "$12€", "$", "12%"})
    void butNoOtherText(String price) {
        assertRefused("name;price\nMug;" + price, "plain number");
    }

    @Test
    void namesBrokenQuotesAndMissingHeaders() {
        assertRefused("name,price\n\"Mug,1\n", "row 2: has a quote that is not closed");
        assertRefused("name,price\nMu\0g,1\n", "NUL");
        assertRefused("", "no product header");
        assertRefused("Mug,1\n", "no product header");
    }

    @Test
    void limitsEachRowAndNotTheFile() {
        String longest = "x".repeat(RowLimit.MAX_CHARACTERS - 3) + ",1\n";
        assertThat(read("name,price\n" + longest.repeat(4))).hasSize(4);
        assertRefused("name,price\n\"" + longest.repeat(2), "row 2: is longer than");
        assertRefused("x".repeat(2 * RowLimit.MAX_CHARACTERS), "row 1: is longer than");
        assertRefused("name,price\n" + "x,".repeat(RowLimit.MAX_CHARACTERS / 4), "row 2: is longer than");
    }

    private static void assertRefused(String file, String cause) {
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(cause);
    }

    private static List<String> read(String file) {
        return read(file, Integer.MAX_VALUE);
    }

    private static List<String> read(String file, int narrowest) {
        Faults faults = Faults.refusing(Status.BAD_REQUEST);
        CsvTable table = new CsvTable(new StringReader(file), header -> header.hasAny("name"), null, faults);
        Column name = table.header().column("name");
        Column price = table.header().column("price");
        List<String> rows = new ArrayList<>();
        for (Row row = table.next(narrowest); row != null; row = table.next(narrowest)) {
            rows.add(row.text(name) + "=" + row.price(price));
        }
        faults.refuseIfAny();
        return rows;
    }
}
