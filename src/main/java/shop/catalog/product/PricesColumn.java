package shop.catalog.product;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.UncheckedIOException;
import java.util.Map;

/** The JSON of {@code product.prices}. It has a mapper of its own, so that no setting of the API can change what is stored. */
public final class PricesColumn {

    private static final String NONE = "{}";
    private static final TypeReference<Map<String, PriceRequest>> PRICES = new TypeReference<>() {};
    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .defaultPropertyInclusion(JsonInclude.Value.ALL_NON_NULL)
            .build();

    private PricesColumn() {}

    static Map<String, PriceRequest> read(String column) {
        try {
            return column.equals(NONE) ? Map.of() : JSON.readValue(column, PRICES);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives equal text for equal prices. */
    public static String write(Map<String, PriceRequest> prices) {
        try {
            return prices.isEmpty() ? NONE : JSON.writeValueAsString(prices);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
