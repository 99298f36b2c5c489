package shop.catalog.product.search;

import cacheguard.http.problem.ProblemException;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Product;
import shop.catalog.product.ProductRepository;
import shop.catalog.product.search.ProductPage.FacetBasis;

/** Answers a search from one snapshot of the database. */
@ApplicationScoped
class SearchService {

    private static final int MAX_WORDS = 32;

    private final SearchRepository repository;
    private final PlaceFinder finder;
    private final ProductRepository products;
    private final SearchCursors cursors;
    private final int facetCandidates;

    SearchService(
            SearchRepository repository,
            PlaceFinder finder,
            ProductRepository products,
            SearchCursors cursors,
            SearchConfig config) {
        this.repository = repository;
        this.finder = finder;
        this.products = products;
        this.cursors = cursors;
        this.facetCandidates = config.facetCandidates();
    }

    @Transactional
    ProductPage find(Search search) {
        repository.begin();
        Listing listing = search.listing();
        Criteria criteria = criteria(listing.filters());

        // One more than the page tells whether another follows.
        List<Place> places = finder.next(listing, criteria, search.after(), search.limit() + 1);
        List<Product> items = products.firstOf(
                        places.stream().limit(search.limit()).map(Place::id).toList())
                .items();
        String next = places.size() > items.size() ? cursors.encode(places.get(items.size() - 1), listing) : null;
        if (search.facets().isEmpty()) {
            return new ProductPage(items, next, null, null);
        }

        List<Candidate> found = repository.candidates(criteria, facetCandidates + 1);
        List<Candidate> counted = found.subList(0, Math.min(found.size(), facetCandidates));
        return new ProductPage(
                items,
                next,
                FacetCounts.of(counted, search.facets(), listing.collapse()),
                new FacetBasis(counted.size(), found.size() > counted.size()));
    }

    private Criteria criteria(Filters filters) {
        List<String> categories = filters.categories();
        return new Criteria(
                filters,
                categories.isEmpty() ? categories : repository.withDescendants(categories),
                words(filters.text()));
    }

    private Words words(@Nullable String text) {
        List<String> words = text == null ? List.of() : repository.words(text);
        if (words.size() > MAX_WORDS) {
            throw ProblemException.invalid("q", "must have at most " + MAX_WORDS + " words");
        }
        return words.size() > 1 ? repository.sample(words) : Words.lookingUpAll(words);
    }
}
