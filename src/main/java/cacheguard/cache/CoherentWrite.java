package cacheguard.cache;

import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method of any bean that writes a tracked table. Its outcome is held back until no instance can serve what the
 * write replaced.
 *
 * <p>A blocking method runs in the write lane, unless it is called from a lane or a transaction. In that case it is
 * the outer call that waits, after its commit. A method that returns a {@code Uni} or a {@code CompletionStage} chooses
 * its own lane.
 */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface CoherentWrite {

    /** An exception that knows whether it must wait. Others do, unless they refuse the input or the caller. */
    interface Failure {

        /** Whether it may tell of a commit, as "already exists" does to a write that is tried a second time. */
        boolean mayTellOfCommit();
    }
}
