package shop.catalog.stock.reservation;

import cacheguard.http.auth.Caller;
import cacheguard.http.cached.DocumentResponses;
import cacheguard.http.conditional.Conditions;
import cacheguard.http.paging.Page;
import cacheguard.http.paging.PageQuery;
import cacheguard.http.problem.ProblemException;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import shop.catalog.Roles;
import shop.catalog.stock.idempotency.IdempotencyKeys;
import shop.catalog.stock.idempotency.IdempotentCall;

/** Holds on stock for a checkout. They are decided in the database, never from a cache. */
@Path("/reservations")
@Tag(name = "Reservations")
@RolesAllowed(Roles.CHECKOUT)
@Produces(MediaType.APPLICATION_JSON)
class ReservationResource {

    private final Reservations reservations;
    private final IdempotencyKeys keys;
    private final DocumentResponses responses;
    private final Caller caller;

    ReservationResource(Reservations reservations, IdempotencyKeys keys, DocumentResponses responses, Caller caller) {
        this.reservations = reservations;
        this.keys = keys;
        this.responses = responses;
        this.caller = caller;
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(
            operationId = "createReservation",
            summary = "Reserve stock",
            description = "All lines or none, of published products only.")
    @APIResponseSchema(value = Reservation.class, responseCode = "201", responseDescription = "The stock is held")
    @APIResponse(responseCode = "409", description = "Not enough stock; shortLines names the lines")
    public Uni<Response> reserve(
            @RestHeader(IdempotencyKeys.HEADER) @Parameter(description = IdempotencyKeys.DESCRIPTION) @Nullable
                    String key,
            @NotNull @Valid ReservationRequest request) {
        return reservations
                .reserve(request, keys.call(key, Reservation.class, "reserve", request))
                .map(reservation -> responses.created("/reservations/" + reservation.id(), reservation));
    }

    /** Finds out who holds a product, and what became of a cart. */
    @GET
    @RolesAllowed({Roles.CHECKOUT, Roles.STOCK_WRITER})
    @Operation(operationId = "listReservations", summary = "List reservations")
    @APIResponse(responseCode = "200", description = "A page of those that match every filter, newest first")
    public Uni<Page<Reservation>> list(
            @RestQuery("productId") @Positive @Parameter(description = "Has a line of this product") @Nullable
                    Long productId,
            @RestQuery("reference") @Parameter(description = "Has exactly this reference") @Nullable String reference,
            @RestQuery("status") @Parameter(schema = @Schema(implementation = ReservationStatus.class)) @Nullable
                    String status,
            @BeanParam PageQuery page) {
        ReservationFilter filter =
                new ReservationFilter(productId, reference, status == null ? null : ReservationStatus.ofLabel(status));
        return reservations.list(filter, page.cursor(), page.limit());
    }

    @GET
    @Path("/{id}")
    @Operation(operationId = "getReservation", summary = "Read a reservation")
    @APIResponseSchema(value = Reservation.class, responseCode = "200", responseDescription = "The reservation")
    @APIResponse(responseCode = "304", description = "If-None-Match names the current state")
    @APIResponse(responseCode = "404", description = "No such reservation")
    public Uni<Response> get(@RestPath String id) {
        return reservations.get(parse(id)).map(responses::ok);
    }

    @PUT
    @Path("/{id}/lines")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(
            operationId = "changeReservationLines",
            summary = "Replace the lines of a hold",
            description = "All lines or none. What it held counts as its own, and keeps its price.")
    @APIResponseSchema(value = Reservation.class, responseCode = "200", responseDescription = "The changed hold")
    @APIResponse(responseCode = "404", description = "No such reservation")
    @APIResponse(responseCode = "409", description = "It has ended, or shortLines names the lines without enough stock")
    public Uni<Response> changeLines(
            @RestPath String id, @BeanParam Conditions conditions, @NotNull @Valid LinesRequest request) {
        return reservations.changeLines(parse(id), conditions, request.lines()).map(responses::ok);
    }

    @POST
    @Path("/{id}/confirm")
    // The body is optional, and some clients call an empty one a form.
    @Consumes({MediaType.APPLICATION_JSON, MediaType.WILDCARD})
    @Operation(
            operationId = "confirmReservation",
            summary = "Confirm a reservation",
            description =
                    "Sells all that is held, or the lines given and releases the rest. Repeating the call is harmless.")
    @APIResponseSchema(
            value = Reservation.class,
            responseCode = "200",
            responseDescription = "The confirmed reservation")
    @APIResponse(responseCode = "404", description = "No such reservation")
    @APIResponse(
            responseCode = "409",
            description = "It has ended otherwise, or shortLines names the lines beyond the hold")
    public Uni<Response> confirm(
            @RestPath String id, @BeanParam Conditions conditions, @Valid @Nullable ConfirmationRequest request) {
        List<LineRequest> lines = request == null || request.lines() == null ? List.of() : request.lines();
        return reservations
                .confirm(parse(id), conditions, lines, caller.actor())
                .map(responses::ok);
    }

    @POST
    @Path("/{id}/returns")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(
            operationId = "returnReservationLines",
            summary = "Put sold units back",
            description = "All lines or none, and never more than was sold. Raises onHand.")
    @APIResponseSchema(
            value = Reservation.class,
            responseCode = "200",
            responseDescription = "The reservation, with what is returned of each line")
    @APIResponse(responseCode = "404", description = "No such reservation")
    @APIResponse(
            responseCode = "409",
            description = "It is not confirmed, or shortLines names the lines beyond the sale")
    public Uni<Response> takeBack(
            @RestPath String id,
            @RestHeader(IdempotencyKeys.HEADER) @Parameter(description = IdempotencyKeys.DESCRIPTION) @Nullable
                    String key,
            @BeanParam Conditions conditions,
            @NotNull @Valid LinesRequest request) {
        UUID uuid = parse(id);
        IdempotentCall<Reservation> call = keys.call(key, Reservation.class, "return", uuid, request);
        return reservations
                .takeBack(uuid, conditions, request.lines(), caller.actor(), call)
                .map(responses::ok);
    }

    @POST
    @Path("/{id}/release")
    @Operation(
            operationId = "releaseReservation",
            summary = "Release a reservation",
            description = "Frees its stock. Repeating the call is harmless.")
    @APIResponseSchema(
            value = Reservation.class,
            responseCode = "200",
            responseDescription = "The released reservation")
    @APIResponse(responseCode = "404", description = "No such reservation")
    @APIResponse(responseCode = "409", description = "It was confirmed or has expired")
    public Uni<Response> release(@RestPath String id, @BeanParam Conditions conditions) {
        return reservations.release(parse(id), conditions, caller.actor()).map(responses::ok);
    }

    @POST
    @Path("/{id}/extend")
    @Consumes({MediaType.APPLICATION_JSON, MediaType.WILDCARD})
    @Operation(
            operationId = "extendReservation",
            summary = "Extend a hold",
            description = "It then lasts at least ttlSeconds from now.")
    @APIResponseSchema(
            value = Reservation.class,
            responseCode = "200",
            responseDescription = "The reservation, still held")
    @APIResponse(responseCode = "404", description = "No such reservation")
    @APIResponse(responseCode = "409", description = "It has ended")
    public Uni<Response> extend(
            @RestPath String id, @BeanParam Conditions conditions, @Valid @Nullable ExtensionRequest request) {
        return reservations
                .extend(parse(id), conditions, request == null ? Hold.DEFAULT_SECONDS : request.ttlSeconds())
                .map(responses::ok);
    }

    private static UUID parse(String id) {
        try {
            return UUID.fromString(id);
        } catch (IllegalArgumentException e) {
            // To a caller, ids are opaque text.
            throw ProblemException.notFound("There is no such reservation.");
        }
    }
}
