package cacheguard.http.cached;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.async.Futures;
import cacheguard.cache.Answer;
import cacheguard.cache.CacheReader;
import cacheguard.cache.Client;
import cacheguard.cache.Document;
import cacheguard.cache.Documents;
import cacheguard.cache.Source;
import cacheguard.http.auth.Caller;
import cacheguard.http.auth.Clients;
import cacheguard.http.problem.ProblemException;
import com.google.common.base.Splitter;
import com.google.common.primitives.Bytes;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers reads by key from a cache. Call it while the request's context is active. */
@Singleton
public class CachedResponses {

    private static final int MAX_BATCH = 200;
    private static final Splitter COMMAS = Splitter.on(',');
    private static final byte[] BEFORE_ITEMS = "{\"items\":[".getBytes(UTF_8);
    private static final byte[] BETWEEN_ITEMS = ",".getBytes(UTF_8);
    private static final byte[] BEFORE_MISSING = "],\"missing\":".getBytes(UTF_8);
    private static final byte[] END = "}".getBytes(UTF_8);

    private final Map<String, Document> notFoundByNoun = new ConcurrentHashMap<>();
    private final Documents documents;
    private final Clients clients;
    private final Caller caller;
    private final RoutingContext current;

    CachedResponses(Documents documents, Clients clients, Caller caller, RoutingContext current) {
        this.documents = documents;
        this.clients = clients;
        this.caller = caller;
        this.current = current;
    }

    /** Answers 200, 304 or 404, or 400 if the key is not of the route's format. */
    public Uni<Response> one(CachedRoute route, String key) {
        HttpServerRequest request = current.request();
        return read(route.reader(), route.keys().require("id", key), request)
                .map(answer -> CachedReply.of(answer, notFound(route), request).toResponse());
    }

    /** Answers with the {@code items} found, in the order asked and once each, and the keys that are {@code missing}. */
    public Uni<Response> many(CachedRoute route, @Nullable String commaSeparatedIds) {
        HttpServerRequest request = current.request();
        List<String> keys = keys(route.keys(), Objects.requireNonNullElse(commaSeparatedIds, ""));
        return readAll(route.reader(), keys, request)
                .map(answers -> CachedReply.of(batch(route.keys(), keys, answers), notFound(route), request)
                        .toResponse());
    }

    /** Answers with what {@code view} makes of a key's value, such as one page of it. */
    public Uni<Response> view(CachedRoute route, String key, Function<Optional<Document>, Object> view) {
        HttpServerRequest request = current.request();
        return read(route.reader(), key, request).map(answer -> {
            Document derived = documents.of(view.apply(Optional.ofNullable(answer.document())));
            return CachedReply.of(new Answer(derived, answer.source()), notFound(route), request)
                    .toResponse();
        });
    }

    /** The same bytes for every key, so that a flood of absent keys serialises nothing. */
    Document notFound(CachedRoute route) {
        return notFoundByNoun.computeIfAbsent(
                route.noun(),
                noun -> documents.of(ProblemException.notFound("There is no such " + noun + ".")
                        .problem()));
    }

    private Uni<Answer> read(CacheReader reader, String key, HttpServerRequest request) {
        return readAll(reader, List.of(key), request).map(answers -> answers.get(0));
    }

    /** Asks who the client is only after a miss, so that hits never pay for verifying a token. */
    private Uni<List<Answer>> readAll(CacheReader reader, List<String> keys, HttpServerRequest request) {
        List<Answer> known =
                keys.stream().map(reader::peek).takeWhile(Objects::nonNull).toList();
        if (known.size() == keys.size()) {
            return Uni.createFrom().item(known);
        }
        List<String> rest = keys.subList(known.size(), keys.size());
        return client(request)
                .chain(client -> Futures.toUni(() -> Futures.allOrFirstFailure(
                        rest.stream().map(key -> reader.get(key, client)).toList())))
                .map(fetched -> Stream.concat(known.stream(), fetched.stream()).toList());
    }

    private Uni<Client> client(HttpServerRequest request) {
        Uni<Optional<String>> subject = request.headers().contains(HttpHeaderNames.AUTHORIZATION)
                ? caller.subjectIfAny()
                : Uni.createFrom().item(Optional.empty());
        return subject.map(name -> clients.identify(name, request));
    }

    /** Parses the {@code ids} of a batch read, dropping repeats, or throws a 400. */
    public static List<String> keys(KeyFormat format, String commaSeparated) {
        List<String> keys = COMMAS.splitToList(commaSeparated);
        if (keys.size() > MAX_BATCH) {
            throw ProblemException.invalid("ids", "must list at most " + MAX_BATCH + " ids");
        }
        return keys.stream().map(key -> format.require("ids", key)).distinct().toList();
    }

    /** Joins the cached bytes as they are, since reading and writing them again would be most of the work. */
    private Answer batch(KeyFormat format, List<String> keys, List<Answer> answers) {
        List<byte[]> parts = new ArrayList<>(List.of(BEFORE_ITEMS));
        List<Object> missing = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Document document = answers.get(i).document();
            if (document == null) {
                missing.add(format.toJsonValue(keys.get(i)));
                continue;
            }
            if (parts.size() > 1) {
                parts.add(BETWEEN_ITEMS);
            }
            parts.add(document.json());
        }
        parts.addAll(List.of(BEFORE_MISSING, documents.of(missing).json(), END));
        Source farthest = Collections.max(answers.stream().map(Answer::source).toList());
        return new Answer(new Document(Bytes.concat(parts.toArray(byte[][]::new))), farthest);
    }
}
