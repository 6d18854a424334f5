package dev.purlin.proxmox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.provider.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every token that each resource and function has had, from {@code tokens.txt}. */
final class Tokens {
    private static final Pattern NAME = Pattern.compile("(\\S+)/(\\w+)(?:\\((\\S+)\\))?");

    private final Map<String, List<Spelling>> rows = new HashMap<>();

    private Tokens(String table) {
        table.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).forEach(line -> {
            int bar = (line + "|").indexOf('|');
            List<Spelling> row = NAME.matcher(line)
                    .results()
                    .map(name -> new Spelling(
                            token(name.group(1), name.group(2)), name.start() < bar, renames(name.group(3))))
                    .toList();
            row.forEach(spelling -> rows.put(spelling.token(), row));
        });
    }

    static Tokens load() {
        try (InputStream table = Objects.requireNonNull(Tokens.class.getResourceAsStream("tokens.txt"))) {
            return new Tokens(new String(table.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All the spellings of whatever has this token. */
    List<Spelling> spellings(String token) {
        return Objects.requireNonNull(rows.get(token), () -> token + " is not in tokens.txt");
    }

    private static String token(String module, String name) {
        return "proxmoxve:" + module + "/" + Character.toLowerCase(name.charAt(0)) + name.substring(1) + ":" + name;
    }

    private static Map<String, String> renames(@Nullable String pairs) {
        return Stream.ofNullable(pairs)
                .flatMap(text -> Arrays.stream(text.split(",", -1)))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
