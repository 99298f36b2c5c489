package cacheguard.http.cached;

import cacheguard.cache.Document;
import cacheguard.cache.Documents;
import cacheguard.http.server.ApiRoot;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;

/** Answers with a value that did not come from a cache, under the tag that a cached read of it has. */
@Singleton
public record DocumentResponses(Documents documents) {

    /** Answers 200, or 304 to a read whose {@code If-None-Match} has the value's tag. */
    public Response ok(Object value) {
        return builder(200, value).build();
    }

    /** Answers 201. The path is percent-encoded and below the API's root, such as {@code /products/7}. */
    public Response created(String path, Object value) {
        return builder(201, value)
                .header(HttpHeaders.LOCATION, ApiRoot.PATH + path)
                .build();
    }

    private Response.ResponseBuilder builder(int status, Object value) {
        Document document = documents.of(value);
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .header(HttpHeaders.ETAG, document.tag())
                .entity(document.json());
    }
}
