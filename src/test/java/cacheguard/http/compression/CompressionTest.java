package cacheguard.http.compression;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompressionTest {

    private final ExecutorService worker = Executors.newSingleThreadExecutor();
    private final Compressor compressor = new Compressor(worker);

    @AfterEach
    void stop() {
        worker.shutdownNow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gzip                    | true
            br, GZip ;q=0.001, zstd | true
            *                       | true
            br;q=0, *;q=0.5         | true
            ''                      | false
            identity, br            | false
            gzip; q=0.00            | false
            *, gzip;q=0             | false
            *;q=0                   | false
            gzipped,;,              | false""")
    void readsWhatTheClientAllows(String header, boolean allowed) {
        assertThat(Encodings.allowsGzip(List.of(header))).isEqualTo(allowed);
    }

    @Test
    void largeBodiesWaitForTheWorkerWithinABoundAndHoldUpNoSmallOne() throws IOException {
        CompletableFuture<Void> barrier = new CompletableFuture<>();
        worker.execute(barrier::join);
        byte[] large = new byte[Compressor.MOST_WAITING / 2 + 1];
        CompletableFuture<byte[]> first = compressor.gzip(large);

        assertThat(first).isNotDone();
        assertThat(compressor.gzip(large)).isCompletedExceptionally();
        assertThat(compressor.gzip(new byte[Compressor.MOST_IN_PLACE])).isCompleted();

        barrier.complete(null);
        assertThat(new GZIPInputStream(new ByteArrayInputStream(first.join())).readAllBytes())
                .isEqualTo(large);
        assertThat(compressor.gzip(large).join()).isEqualTo(first.join());
    }

    @Test
    void aCachedBodyIsCompressedOnce() {
        byte[] body = new byte[Encodings.LEAST_BYTES];

        assertThat(compressor.gzipCached(body).join())
                .isSameAs(compressor.gzipCached(body).join());
    }
}
