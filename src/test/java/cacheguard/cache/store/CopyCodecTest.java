package cacheguard.cache.store;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.Dependency;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CopyCodecTest {

    @Test
    void aCopyComesBackWholeAndAnyDamageMakesItUnreadable() {
        Random random = new Random(11);
        for (int i = 0; i < 1000; i++) {
            byte[] json = new byte[random.nextInt(50)];
            random.nextBytes(json);
            List<Dependency> dependencies = IntStream.range(0, random.nextInt(3))
                    .mapToObj(n -> new Dependency("domain" + n, "🦉".repeat(n)))
                    .toList();
            Copy copy = new Copy(
                    json.length == 0 ? null : new Document(json, dependencies),
                    random.nextLong(Long.MAX_VALUE),
                    random.nextLong(),
                    Source.L2);
            byte[] value = CopyCodec.encode("key", copy);

            assertThat(CopyCodec.decode("key", value).orElseThrow())
                    .usingRecursiveComparison()
                    .isEqualTo(copy);
            assertThat(CopyCodec.decode("another key", value)).isEmpty();
            assertThat(CopyCodec.decode("key", Arrays.copyOf(value, random.nextInt(value.length))))
                    .isEmpty();
            value[random.nextInt(value.length)] ^= 1;
            assertThat(CopyCodec.decode("key", value)).isEmpty();
        }
    }
}
