package shop.catalog.feed;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.UnavailableException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import shop.catalog.feed.FeedRepository.Search;

class SharedSearchesTest {

    private final SharedSearches<Integer> searches = new SharedSearches<>();
    private final AtomicInteger runsOfTheService = new AtomicInteger();

    @Test
    void aSubjectThatHasUsedUpItsShareFailsAloneAndTheOthersShareOneRun() {
        assertThat(join("greedy", 1)).isCompletedExceptionally();
        assertThat(join("cdn", 1)).isCompletedWithValue(1);
        assertThat(join("search", 1)).isCompletedWithValue(1);
    }

    @Test
    void oneSubjectCannotMakeTheServicePay() {
        for (long after : new long[] {1, 1, 2}) {
            assertThat(join("greedy", after)).isCompletedExceptionally();
        }
        assertThat(runsOfTheService).hasValue(0);
    }

    private CompletableFuture<Integer> join(String subject, long after) {
        return searches.join(
                subject,
                new Search(Audience.READERS, after, 1000),
                () -> failedFuture(new UnavailableException("Its share is used up.", null)),
                () -> completedFuture(runsOfTheService.incrementAndGet()));
    }
}
