package shop.catalog.deploy;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Code that runs while a native image is built, whose results every instance then shares for good. */
final class BuildTimeCode {

    private static final Pattern RANDOM_TIMED_OR_THREADED = Pattern.compile(String.join(
            "|",
            "java\\..*Random\\w*\\.",
            "java\\.util\\.UUID\\.randomUUID",
            "java\\.lang\\.Math\\.random",
            "java\\.lang\\.System\\.(nanoTime|currentTimeMillis|getenv)",
            "java\\.time\\.\\w+\\.now",
            "java\\.lang\\.(Thread|Runtime)\\.",
            "java\\.util\\.Timer\\.",
            "java\\.util\\.concurrent\\.(Executors|\\w*ThreadPoolExecutor|ForkJoinPool)\\.",
            "com\\.google\\.common\\.base\\.Stopwatch\\.",
            // Seeded from the clock, in a static initialiser of Guava's.
            "com\\.google\\.common\\.hash\\.Hashing\\.goodFastHash"));

    private BuildTimeCode() {}

    /** The calls that must not run at build time, among those that the roots make, however indirectly. */
    static List<String> forbiddenCalls(Stream<? extends JavaCodeUnit> roots) {
        Set<JavaCodeUnit> seen = new HashSet<>();
        return roots.flatMap(root -> calls(root, seen).stream())
                .filter(call -> RANDOM_TIMED_OR_THREADED
                        .matcher(call.getTarget().getFullName())
                        .lookingAt())
                .map(JavaCall::getDescription)
                .toList();
    }

    private static Set<JavaCall<?>> calls(JavaCodeUnit code, Set<JavaCodeUnit> seen) {
        Set<JavaCall<?>> calls = new HashSet<>();
        if (code.getOwner().getPackageName().matches("(cacheguard|shop\\.catalog)\\b.*") && seen.add(code)) {
            code.getCallsFromSelf().stream()
                    .filter(call -> !call.isDeclaredInLambda())
                    .forEach(call -> {
                        calls.add(call);
                        call.getTarget().resolveMember().ifPresent(target -> calls.addAll(calls(target, seen)));
                    });
        }
        return calls;
    }
}
