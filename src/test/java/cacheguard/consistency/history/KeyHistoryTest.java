package cacheguard.consistency.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KeyHistoryTest {

    private final KeyHistory history = new KeyHistory("key");

    @Test
    void anAnsweredWriteRulesOutWhatWasBefore() {
        history.begin("first");
        history.answer();

        assertThat(history.allowedSince(history.answered())).containsExactly("first");
    }

    @Test
    void aWriteWithoutAnAnswerMayOrMayNotShow() {
        history.begin("first");

        assertThat(history.allowedSince(history.answered())).containsExactly(KeyHistory.ABSENT, "first");
    }

    @Test
    void aLateListNeedsOnlyWhatWasAnsweredEarlyEnough() {
        history.begin("first");
        long beforeTheAnswer = System.nanoTime() - 1;
        history.answer();

        assertThat(history.allowedSince(history.answeredBy(beforeTheAnswer)))
                .containsExactly(KeyHistory.ABSENT, "first");
        assertThat(history.allowedSince(history.answeredBy(System.nanoTime()))).containsExactly("first");
    }

    @Test
    void aSlowReadMayGiveAnyValueOfItsTime() {
        history.begin("first");
        history.answer();
        int atStart = history.answered();
        history.begin("second");
        history.answer();
        history.begin("third");

        assertThat(history.allowedSince(atStart)).containsExactly("first", "second", "third");
    }
}
