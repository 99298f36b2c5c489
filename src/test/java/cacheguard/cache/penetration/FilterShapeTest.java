package cacheguard.cache.penetration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.common.io.CountingOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterShapeTest {

    private static final long MEMORY = 1 << 20;

    @Test
    void leavesRoomForHalfAsManyKeysAgain() {
        FilterShape shape = new FilterShape(1000, 0.001, MEMORY);

        assertThat(shape.capacity(0)).isEqualTo(1500);
        assertThat(shape.capacity(2000)).isEqualTo(3000);
        assertThat(shape.rate(3000)).isEqualTo(0.001);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1000000, 0", "1000000000000, 0", "0, 500000", "0, 1250000"})
    void givesUpAccuracyBeforeMemory(long expectedKeys, long keys) throws IOException {
        FilterShape shape = new FilterShape(expectedKeys, 0.001, MEMORY);
        long capacity = shape.capacity(keys);
        CountingOutputStream size = new CountingOutputStream(OutputStream.nullOutputStream());
        // Half the rate, as RedisBloom takes it.
        BloomFilter.create(Funnels.longFunnel(), capacity, shape.rate(capacity) / 2)
                .writeTo(size);

        assertThat(capacity).isGreaterThan(keys);
        assertThat(size.getCount()).isLessThan(MEMORY + 16);
    }
}
