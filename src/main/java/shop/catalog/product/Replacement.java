package shop.catalog.product;

import cacheguard.http.json.StrictJson;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.UnaryOperator;

/** What a PUT makes of a product. A client that knows no sales or currencies leaves them out, and must not end them. */
record Replacement(ProductRequest request, boolean namesSale, boolean namesPrices, StrictJson json)
        implements UnaryOperator<ProductRequest> {

    /** Refuses a bad body before it costs the database anything. */
    static Replacement of(JsonNode body, StrictJson json) {
        return new Replacement(json.bindValid(body, ProductRequest.class), body.has("sale"), body.has("prices"), json);
    }

    @Override
    public ProductRequest apply(ProductRequest current) {
        ProductRequest whole = request.with(
                namesSale ? request.sale() : current.sale(), namesPrices ? request.prices() : current.prices());
        // What is kept may not suit a new currency.
        return whole.currency().equals(current.currency()) ? whole : json.valid(whole);
    }
}
