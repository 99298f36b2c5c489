package shop.catalog.product.search;

import cacheguard.http.paging.Cursors;
import cacheguard.http.problem.ProblemException;
import com.google.common.hash.Hashing;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import shop.catalog.product.search.query.Listing;
import shop.catalog.product.search.query.Place;

/** Ties a place to its list. The seal catches mistakes and is no secret: a cursor grants nothing. */
@Singleton
class SearchCursors {

    @RegisterForReflection
    record Cursor(
            @NotNull String key, @Positive long id, @NotNull String seal) {}

    private final Cursors cursors;

    SearchCursors(Cursors cursors) {
        this.cursors = cursors;
    }

    String encode(Place place, Listing listing) {
        return cursors.encode(new Cursor(place.key(), place.id(), seal(place, listing)));
    }

    Place decode(String text, Listing listing) {
        Cursor cursor = cursors.decode(text, Cursor.class);
        Place place = new Place(cursor.key(), cursor.id());
        if (!seal(place, listing).equals(cursor.seal()) || !listing.sort().acceptsKey(place.key())) {
            throw ProblemException.invalid("cursor", "must come from a list with the same filters, sort and collapse");
        }
        return place;
    }

    private static String seal(Place place, Listing listing) {
        return Hashing.farmHashFingerprint64()
                .hashUnencodedChars(place + " in " + listing)
                .toString();
    }
}
