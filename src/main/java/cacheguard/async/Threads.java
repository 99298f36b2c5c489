package cacheguard.async;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.ThreadFactory;

/** Names the cache's own threads, for thread dumps and logs. */
public final class Threads {

    private Threads() {}

    public static ThreadFactory named(String job) {
        return new ThreadFactoryBuilder()
                .setNameFormat(job + "-%d")
                .setDaemon(true)
                .build();
    }
}
