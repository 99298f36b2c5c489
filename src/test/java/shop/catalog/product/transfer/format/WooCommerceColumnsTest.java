package shop.catalog.product.transfer.format;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.ws.rs.core.Response.Status;
import java.io.StringReader;
import java.time.Instant;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.product.transfer.csv.CsvTable;
import shop.catalog.product.transfer.csv.Dates;
import shop.catalog.product.transfer.csv.Faults;

class WooCommerceColumnsTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UGS,Nom,Tarif régulier,Stock,Parent,Nom de l'attribut 1",
                "Artikelnummer,Name,Regulärer Preis,Bestand,Übergeordnetes Produkt,Attribut 1 Name",
                "SKU,Nombre,Precio normal,Inventario,Superior,Nombre del atributo 1",
                "COD,Nome,Prezzo di listino,Magazzino,Genitore,Attributo 1 nome",
                "SKU,Nome,Preço,Estoque,Ascendente,Nome do atributo 1",
                "Artikelnummer,Naam,Reguliere prijs,Voorraad,Hoofd,Naam eigenschap 1",
                "SKU,Nazwa,Cena,Stan magazynowy,Element nadrzędny,Nazwa atrybutu 1",
                "Stok kodu (SKU),İsim,Normal fiyat,Stok,Ebeveyn,Nitelik 1 ismi",
                "Артикул,Имя,Базовая цена,Запасы,Родительский,Название атрибута 1",
                "SKU,名称,常规售价,库存,父级,属性 1 名称"
            })
    void findsEachColumnInTheShopsLanguage(String header) {
        var table =
                new CsvTable(new StringReader(header), Format::recognises, null, Faults.refusing(Status.BAD_REQUEST));
        Format format = Format.of(table.header(), null, new Dates(null, Instant.EPOCH));

        assertThat(format.name()).isEqualTo("woocommerce");
        assertThat(header.split(","))
                .containsExactly(
                        format.source(Field.SKU).name(),
                        format.source(Field.NAME).name(),
                        format.source(Field.PRICE).name(),
                        format.quantity().name(),
                        format.source(Field.GROUP).name(),
                        format.source(Field.ATTRIBUTES).name());
        assertThat(table.header().unread()).isEmpty();
    }

    @Test
    void noSpellingMeansTwoColumns() {
        assertThat(WooCommerceColumns.SPELLINGS.asMap().values().stream()
                        .flatMap(spellings -> spellings.stream()
                                .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}#]", ""))
                                .distinct()))
                .doesNotHaveDuplicates();
    }
}
