package cacheguard.settings;

import cacheguard.Service;
import io.smallrye.config.EnvConfigSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** The names of the service's own settings, as properties and as variables. */
final class SettingNames {

    /** Matches {@code NAME=value} of what Kubernetes, or a Docker link, adds for a service whose name starts as ours. */
    private static final Pattern SERVICE_LINK = Pattern.compile(
            "_(SERVICE_(HOST|PORT\\w*)=|PORT_\\d+_(TCP|UDP|SCTP)\\w*=|PORT=(tcp|udp|sctp)://|NAME=/|ENV_\\w+=)");

    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{([^:}]+)");

    private final List<String> properties;
    private final List<String> variables;

    /** In a name, {@code *} stands for a key of the user's choice, and {@code [*]} for an index that may be left out. */
    SettingNames(Collection<String> names) {
        this.properties =
                names.stream().map(name -> name.replace("[*]", "")).sorted().toList();
        this.variables = properties.stream().map(SettingNames::variable).toList();
    }

    /** One sentence for each name that starts like ours and has no effect. It never shows a value. */
    List<String> mistakesIn(Iterable<ConfigSource> sources) {
        Set<String> referredTo = new HashSet<>();
        sources.forEach(source -> source.getProperties()
                .values()
                .forEach(value -> EXPRESSION
                        .matcher(String.valueOf(value))
                        .results()
                        .forEach(reference -> referredTo.add(variable(reference.group(1))))));
        Set<String> mistakes = new TreeSet<>();
        for (ConfigSource source : sources) {
            for (Map.Entry<String, String> setting : source.getProperties().entrySet()) {
                String name = setting.getKey();
                if (!referredTo.contains(variable(name))) {
                    (source instanceof EnvConfigSource ? checkVariable(name, setting.getValue()) : checkProperty(name))
                            .ifPresent(mistakes::add);
                }
            }
        }
        return List.copyOf(mistakes);
    }

    private Optional<String> checkVariable(String written, String value) {
        String name = variable(written).replaceFirst("_\\d+_$", "").replaceAll("__+", "_");
        return name.startsWith(variable(Service.NAME + "."))
                        && !SERVICE_LINK.matcher(name + "=" + value).find()
                ? check(written, name, variables)
                : Optional.empty();
    }

    private Optional<String> checkProperty(String written) {
        // Without a profile, quotes and an index.
        String name = written.replaceAll("^%[^.]+\\.|\"|\\[\\d+]", "");
        return name.startsWith(Service.NAME + ".") ? check(written, name, properties) : Optional.empty();
    }

    private static Optional<String> check(String written, String name, List<String> known) {
        if (known.stream().anyMatch(real -> name.matches(Pattern.quote(real).replace("*", "\\E.+\\Q")))) {
            return Optional.empty();
        }
        return known.stream()
                .min(Comparator.comparingInt(real -> editDistance(name, real)))
                .map(nearest -> written + " is no setting. Remove it, or write the nearest real name: " + nearest);
    }

    private static String variable(String property) {
        return property.toUpperCase(Locale.ROOT).replaceAll("[^\\w*]", "_");
    }

    private static int editDistance(String from, String to) {
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int replaced = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                row[j + 1] = Math.min(replaced, Math.min(row[j], above[j + 1]) + 1);
            }
            above = row;
        }
        return above[to.length()];
    }
}
