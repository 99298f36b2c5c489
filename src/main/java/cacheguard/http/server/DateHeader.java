package cacheguard.http.server;

import cacheguard.async.Time;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.AsciiString;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Date;

/** Gives each response its {@code Date}, which is spelt out once a second. */
@Singleton
class DateHeader implements Gate {

    private record Second(long number, AsciiString text) {}

    private final Time time;
    private volatile Second latest = new Second(-1, AsciiString.EMPTY_STRING);

    DateHeader(Time time) {
        this.time = time;
    }

    @Override
    public boolean passes(RoutingContext context) {
        context.response().headers().add(HttpHeaderNames.DATE, now());
        return true;
    }

    /** For a response that may have been a long time in the making. */
    void renew(HttpServerResponse response) {
        if (!response.headWritten()) {
            response.headers().set(HttpHeaderNames.DATE, now());
        }
    }

    private AsciiString now() {
        long number = time.millis() / 1000;
        Second second = latest;
        if (second.number != number) {
            second =
                    new Second(number, new AsciiString(DateFormatter.format(Date.from(Instant.ofEpochSecond(number)))));
            latest = second;
        }
        return second.text;
    }
}
