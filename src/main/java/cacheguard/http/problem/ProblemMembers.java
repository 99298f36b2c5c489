package cacheguard.http.problem;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a record whose components are the members that the resources of its package add with {@link
 * ProblemException#with}. The OpenAPI document shows them, if the record also has {@code @Schema}.
 */
@Target(ElementType.TYPE)
public @interface ProblemMembers {}
