package cacheguard.cache.coherence;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.CoherentWrite;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.validation.ConstraintViolationException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Carries out {@link CoherentWrite}: after the security checks, and around the transaction. */
@CoherentWrite
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 190)
class CoherentWriteInterceptor {

    private final Coherence coherence;

    CoherentWriteInterceptor(Coherence coherence) {
        this.coherence = coherence;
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
        }
        return method.proceed();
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
