package shop.catalog.product.transfer;

import cacheguard.http.compression.StreamedText;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Writer;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A response body for a worker thread to write, at the client's pace. Nothing is sent before the first full chunk, so
 * an early failure can still be answered with a problem.
 */
final class CsvDownload extends Writer {

    private static final int CHUNK_CHARACTERS = 64 * 1024;

    private final HttpServerRequest request;
    private final Duration stallTimeout;
    private final Deadline deadline;
    private final StringBuilder chunk = new StringBuilder();
    private @Nullable StreamedText body;

    CsvDownload(HttpServerRequest request, TransferConfig config) {
        this.request = request;
        this.stallTimeout = config.stallTimeout();
        this.deadline = new Deadline(config.timeLimit());
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        chunk.append(text, offset, length);
        // A chunk must not end between the halves of a character.
        if (chunk.length() >= CHUNK_CHARACTERS && !Character.isHighSurrogate(chunk.charAt(chunk.length() - 1))) {
            flush();
        }
    }

    @Override
    public void flush() throws IOException {
        deadline.check();
        try {
            started()
                    .write(chunk.toString())
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get(stallTimeout.toMillis(), TimeUnit.MILLISECONDS);
            chunk.setLength(0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("The client stopped reading", e);
        }
    }

    /** Ends the body. Only a complete file may be closed. */
    @Override
    public void close() {
        started().end(chunk.toString());
    }

    /** Breaks the response off, so that the client sees an error and not a shorter file. */
    void abort() {
        request.response().reset();
    }

    boolean isUnderWay() {
        return request.response().headWritten();
    }

    private StreamedText started() {
        if (body == null) {
            body = new StreamedText(request);
            request.response()
                    .putHeader(HttpHeaders.CONTENT_TYPE, "text/csv; charset=utf-8")
                    .putHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"products.csv\"");
        }
        return body;
    }
}
