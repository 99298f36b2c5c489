package cacheguard.cache;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueTypeTest {

    private record Hours(String opens) {}

    private record Store(long id, List<Hours> hours, Store parent) {}

    private record Flat(long id, Hours hours) {}

    private record SameFlat(long id, Hours hours) {}

    private record LongerHours(String opens, String closes) {}

    private record NestedChange(long id, LongerHours hours) {}

    private record OtherFieldType(String id, Hours hours) {}

    private record OtherJsonName(@JsonProperty("key") long id, Hours hours) {}

    private record OtherFormat(
            @JsonFormat(shape = JsonFormat.Shape.STRING) long id, Hours hours) {}

    private record OtherInclusion(
            long id,
            @JsonInclude(JsonInclude.Include.NON_NULL) Hours hours) {}

    private record Listed(long id, List<Hours> hours) {}

    @Test
    void theVersionFollowsEveryChangeToTheJson() {
        assertThat(Stream.of(
                                Flat.class,
                                NestedChange.class,
                                OtherFieldType.class,
                                OtherJsonName.class,
                                OtherFormat.class,
                                OtherInclusion.class,
                                Listed.class,
                                Store.class)
                        .map(ValueTypeTest::version))
                .doesNotHaveDuplicates();
    }

    @Test
    void andNothingElse() {
        assertThat(version(SameFlat.class)).isEqualTo(version(Flat.class));
    }

    private static String version(Class<?> type) {
        ObjectMapper mapper = new ObjectMapper();
        return new ValueType<>(mapper, mapper.constructType(type), "store").version();
    }
}
