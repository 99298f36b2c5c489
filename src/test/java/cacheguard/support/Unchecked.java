package cacheguard.support;

import java.util.concurrent.Callable;

/** Lets test code call what declares checked exceptions, where any exception simply fails the test. */
public final class Unchecked {

    /** A step that may throw anything. */
    public interface Step {
        void run() throws Exception;
    }

    private Unchecked() {}

    public static <T> T get(Callable<T> call) {
        try {
            return call.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    public static void run(Step step) {
        get(() -> {
            step.run();
            return null;
        });
    }
}
