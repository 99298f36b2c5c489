package cacheguard.drill;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import cacheguard.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** Shows a drill as it goes, and saves each line at once, so that an interrupted one leaves a record too. */
public record Transcript(Path file) {

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    public static Transcript of(String drill) {
        Path folder = Path.of(System.getProperty("drill.records", "target/drills"));
        Unchecked.run(() -> Files.createDirectories(folder));
        return new Transcript(folder.resolve(TIME.format(Instant.now()) + "-" + drill + ".txt"));
    }

    public void say(String line) {
        System.out.println(line);
        Unchecked.run(() -> Files.write(file, List.of(line), CREATE, APPEND));
    }
}
