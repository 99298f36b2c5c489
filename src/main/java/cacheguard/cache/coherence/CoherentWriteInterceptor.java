package cacheguard.cache.coherence;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.CoherentWrite;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionManager;
import jakarta.validation.ConstraintViolationException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.context.ThreadContext;
import org.jspecify.annotations.Nullable;

/** Carries out {@link CoherentWrite}: after the security checks, and around the transaction. */
@CoherentWrite
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 190)
class CoherentWriteInterceptor {

    private record WaitAfterCommit(Coherence coherence) implements Synchronization {

        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            if (status == Status.STATUS_COMMITTED) {
                coherence.awaitVisible().await().indefinitely();
            }
        }
    }

    private final Coherence coherence;
    private final DatabaseGuard database;
    private final TransactionManager transactions;
    private final ThreadContext context;

    CoherentWriteInterceptor(
            Coherence coherence, DatabaseGuard database, TransactionManager transactions, ThreadContext context) {
        this.coherence = coherence;
        this.database = database;
        this.transactions = transactions;
        this.context = context;
    }

    @AroundInvoke
    @SuppressWarnings("FutureReturnValueIgnored") // The caller gets it as the method's own type.
    @Nullable
    Object intercept(InvocationContext method) throws Exception {
        Class<?> returned = method.getMethod().getReturnType();
        if (returned == Uni.class) {
            return visibly(begin(method));
        } else if (CompletionStage.class.isAssignableFrom(returned)) {
            return visibly(begin(method)).subscribeAsCompletionStage();
        } else if (database.inLane()) {
            database.endCallWith(() -> coherence.awaitVisible().subscribeAsCompletionStage());
            return method.proceed();
        } else if (transactions.getTransaction() != null) {
            // On another thread the write would not be part of this transaction.
            transactions.getTransaction().registerSynchronization(new WaitAfterCommit(coherence));
            return method.proceed();
        }
        return inWriteLane(context.contextualCallable(method::proceed));
    }

    private @Nullable Object inWriteLane(Callable<Object> method) throws Exception {
        Uni<Object> write = database.call(Lane.WRITE, () -> {
            try {
                return method.call();
            } catch (Exception e) {
                throw new CompletionException(e);
            }
        });
        try {
            return visibly(write).await().indefinitely();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Exception checked ? checked : e;
        }
    }

    private static Uni<?> begin(InvocationContext method) {
        try {
            Object write = method.proceed();
            return write instanceof CompletionStage<?> stage ? Futures.toUni(() -> stage) : (Uni<?>) write;
        } catch (Exception e) {
            return Uni.createFrom().failure(e);
        }
    }

    private Uni<?> visibly(Uni<?> write) {
        return write.onItemOrFailure()
                .call((value, failure) -> failure == null || mayTellOfCommit(failure)
                        ? coherence.awaitVisible()
                        : Uni.createFrom().voidItem());
    }

    /** Unavailability leaves the outcome open. It must be told quickly, and no wait could cover a commit yet to come. */
    private static boolean mayTellOfCommit(Throwable failure) {
        return failure instanceof CoherentWrite.Failure known
                ? known.mayTellOfCommit()
                : !(failure instanceof UnavailableException
                        || failure instanceof ConstraintViolationException
                        || failure instanceof SecurityException);
    }
}
