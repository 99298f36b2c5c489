package cacheguard.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.filter.Filter;
import io.restassured.filter.FilterContext;
import io.restassured.response.Response;
import io.restassured.specification.FilterableRequestSpecification;
import io.restassured.specification.FilterableResponseSpecification;
import java.util.Objects;
import java.util.function.Supplier;

/** Fails the test whose request or answer is not as the OpenAPI document says. */
public record ContractFilter(Supplier<Contract> contract) implements Filter {

    @Override
    public Response filter(
            FilterableRequestSpecification request, FilterableResponseSpecification expected, FilterContext context) {
        Response response = context.next(request, expected);
        Object body = request.getBody();
        Contract.Exchange exchange = new Contract.Exchange(
                request.getMethod(),
                request.getURI().replaceFirst("^http://[^/]*", "").replaceFirst("\\?.*", ""),
                body instanceof byte[] bytes ? new String(bytes, UTF_8) : Objects.toString(body, ""),
                response.statusCode(),
                response.contentType(),
                new String(response.asByteArray(), UTF_8));
        assertThat(contract.get().faults(exchange))
                .as(
                        "where OpenAPI is untrue of %s %.200s, which gave %d %.300s",
                        exchange.method(), exchange.path(), exchange.status(), exchange.answer())
                .isEmpty();
        return response;
    }
}
