package cacheguard.http.problem;

import cacheguard.cache.Document;
import cacheguard.cache.Documents;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import jakarta.inject.Singleton;

/** Sends the problems that arise outside Jakarta REST. */
@Singleton
public record Refusals(Documents documents) {

    public void send(ProblemException problem, HttpServerRequest request) {
        send(problem, body(problem), request);
    }

    /** For a refusal that comes in floods, whose {@link #body} the caller makes once. */
    public void send(ProblemException problem, Document body, HttpServerRequest request) {
        if (!request.isEnded()) {
            // Discards the body as it arrives. Closing on a sender in mid-write would lose the answer.
            request.resume();
        }
        HttpServerResponse response = request.response().setStatusCode(problem.status());
        problem.headers(response::putHeader);
        response.end(Buffer.buffer(body.json()));
    }

    public Document body(ProblemException problem) {
        return documents.of(problem.problem());
    }
}
