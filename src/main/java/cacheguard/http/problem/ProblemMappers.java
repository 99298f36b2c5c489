package cacheguard.http.problem;

import cacheguard.async.Futures;
import cacheguard.cache.Documents;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.ForbiddenException;
import io.quarkus.security.UnauthorizedException;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.validation.ConstraintViolationException;
import jakarta.ws.rs.NotAllowedException;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import java.util.Set;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns whatever a resource or Jakarta REST throws into a problem. */
@Singleton
record ProblemMappers(Documents documents, AllowedMethods methods) {

    @ServerExceptionMapper
    Response problem(ProblemException problem) {
        return builder(problem).build();
    }

    @ServerExceptionMapper
    Response invalid(ConstraintViolationException failure) {
        return problem(FieldError.problem(failure.getConstraintViolations()));
    }

    @ServerExceptionMapper(UnauthorizedException.class)
    Response unauthenticated() {
        return builder(ProblemException.of(401, "This call needs a valid token in 'Authorization: Bearer'."))
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                .build();
    }

    /** The challenge is that of RFC 6750. */
    @ServerExceptionMapper
    Response badToken(AuthenticationFailedException failure) {
        String cause = Objects.requireNonNullElse(failure.getMessage(), "The token is invalid.");
        return builder(ProblemException.of(401, cause))
                .header(
                        HttpHeaders.WWW_AUTHENTICATE,
                        "Bearer error=\"invalid_token\", error_description=\"" + cause + '"')
                .build();
    }

    @ServerExceptionMapper(ForbiddenException.class)
    Response forbidden() {
        return problem(ProblemException.of(403, "The token lacks the role that this call needs."));
    }

    /** Jakarta REST reports a parameter that it cannot convert as a 404 with a cause. */
    @ServerExceptionMapper
    Response notFound(NotFoundException failure, HttpServerRequest request) {
        if (failure.getCause() instanceof ProblemException cause) {
            return problem(cause);
        }
        return failure.getCause() == null
                ? unrouted(request)
                : problem(ProblemException.invalid("url", "has a parameter of the wrong format"));
    }

    /** Where two resources share a prefix, Quarkus REST reports a wrong method as a 404. So the path decides. */
    @ServerExceptionMapper(NotAllowedException.class)
    Response unrouted(HttpServerRequest request) {
        Set<String> allowed = methods.at(request.path());
        if (allowed.isEmpty() || allowed.contains(request.method().name())) {
            return problem(AllowedMethods.nothingHere());
        }
        return builder(ProblemException.of(405, "This path does not take this method."))
                .header(HttpHeaders.ALLOW, String.join(", ", allowed))
                .build();
    }

    @ServerExceptionMapper
    Response refused(WebApplicationException failure) {
        int status = failure.getResponse().getStatus();
        String detail = switch (status) {
            case 406 -> "The Accept header rules out what this call returns.";
            case 415 -> "This call does not take this Content-Type.";
            default -> "The request cannot be processed.";
        };
        return problem(ProblemException.of(status, detail));
    }

    @ServerExceptionMapper
    Response failed(Throwable failure) {
        return problem(ProblemException.causedBy(Futures.cause(failure)));
    }

    private Response.ResponseBuilder builder(ProblemException problem) {
        Response.ResponseBuilder response = Response.status(problem.status())
                .entity(documents.of(problem.problem()).json());
        problem.headers(response::header);
        return response;
    }
}
