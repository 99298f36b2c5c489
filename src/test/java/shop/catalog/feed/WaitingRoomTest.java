package shop.catalog.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WaitingRoomTest {

    private static final Duration LONG = Duration.ofHours(1);

    private final WaitingRoom room = new WaitingRoom(Runnable::run);

    @AfterEach
    void nobodyIsLeftBehind() {
        room.close();
        assertThat(room.size()).isZero();
    }

    @Test
    void aChangeBringsItsAudienceToOnePlaceAndLeavesTheOtherWaiting() {
        CompletableFuture<OptionalLong> early = room.enter(new Reader("a", Audience.WRITERS, 1), 3, LONG);
        CompletableFuture<OptionalLong> late = room.enter(new Reader("b", Audience.WRITERS, 1), 5, LONG);
        CompletableFuture<OptionalLong> other = enter("c");

        room.changed(Audience.WRITERS, 10);

        assertThat(early).isCompletedWithValue(OptionalLong.of(9));
        assertThat(late).isCompletedWithValue(OptionalLong.of(9));
        assertThat(other).isNotDone();
    }

    @Test
    void aChangeThatCameJustBeforeIsNotSleptThrough() {
        room.changed(Audience.READERS, 10);

        assertThat(enter("a")).isCompletedWithValue(OptionalLong.of(1));
    }

    @Test
    void closingEndsEveryWaitAndLetsNoneBegin() {
        CompletableFuture<OptionalLong> waiting = enter("a");
        room.close();

        assertThat(waiting).isCompletedWithValue(OptionalLong.empty());
        assertThat(enter("b")).isCompletedWithValue(OptionalLong.empty());
    }

    @Test
    void oneSubjectCannotTakeEverySeat() {
        IntStream.range(0, WaitingRoom.MOST_FOR_ONE)
                .mapToObj(i -> enter("a"))
                .forEach(seat -> assertThat(seat).isNotDone());
        assertThatThrownBy(() -> enter("a")).isInstanceOf(UnavailableException.class);

        IntStream.range(WaitingRoom.MOST_FOR_ONE, WaitingRoom.MOST)
                .mapToObj(i -> enter("b" + i))
                .forEach(seat -> assertThat(seat).isNotDone());
        assertThatThrownBy(() -> enter("c")).isInstanceOf(UnavailableException.class);
    }

    private CompletableFuture<OptionalLong> enter(String subject) {
        return room.enter(new Reader(subject, Audience.READERS, 1), 1, LONG);
    }
}
