package cacheguard.database;

import io.agroal.api.AgroalPoolInterceptor;
import io.quarkus.agroal.DataSource;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.sql.Connection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells each lane call which connections it holds, and keeps the request pool from whoever is in no lane. */
@Singleton
class LaneConnections {

    private record Watch(Consumer<HeldConnection> outsideLanes) implements AgroalPoolInterceptor {

        @Override
        public void onConnectionAcquire(Connection connection) {
            LaneCall<?> call = LaneCall.current();
            if (call == null) {
                outsideLanes.accept(HeldConnection.of(connection));
            } else {
                call.acquired(HeldConnection.of(connection));
            }
        }

        @Override
        public void onConnectionReturn(Connection connection) {
            LaneCall<?> call = LaneCall.current();
            if (call != null) {
                call.returned(HeldConnection.of(connection));
            }
        }
    }

    /** Exempt, since it serves no request and runs no job. */
    private volatile @Nullable Thread starter;

    void start(@Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent event) {
        starter = Thread.currentThread();
    }

    @Produces
    AgroalPoolInterceptor requests() {
        return new Watch(connection -> {
            if (starter != null && !starter.equals(Thread.currentThread())) {
                refuse(connection);
            }
        });
    }

    /** Filter builds use this pool from threads of their own. */
    @Produces
    @DataSource("bulk")
    AgroalPoolInterceptor bulk() {
        return new Watch(connection -> {});
    }

    private static void refuse(HeldConnection connection) {
        connection.giveBack();
        throw new IllegalStateException("Database work must run in a lane, or nothing limits it. Wrap it, together with"
                + " its transaction, in DatabaseGuard.call(lane, ...), or put @CoherentWrite on the method that begins"
                + " the transaction.");
    }
}
