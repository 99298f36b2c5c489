package shop.catalog.bulk;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import org.junit.jupiter.api.Test;

class BulkRoomTest {

    /** With its overhead it takes 12 MiB. */
    private static final int LARGEST = 8 << 20;

    private final BulkRoom room = new BulkRoom(48 << 20);

    @Test
    void oneCallerLeavesRoomForOthersAndAllTogetherStayWithinIt() {
        Runnable first = room.take("erp", LARGEST);
        room.take("erp", LARGEST);
        assertThatThrownBy(() -> room.take("erp", 100)).isInstanceOf(UnavailableException.class);

        room.take("till", LARGEST);
        room.take("warehouse", LARGEST);
        assertThatThrownBy(() -> room.take("editor", 100)).isInstanceOf(UnavailableException.class);

        first.run();
        assertThatCode(() -> room.take("editor", LARGEST)).doesNotThrowAnyException();
    }
}
