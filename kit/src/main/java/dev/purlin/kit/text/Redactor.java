package dev.purlin.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.Words;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Knows secret texts and takes them out of messages, since servers quote their input in errors. */
public final class Redactor {
    // Anything shorter would be found inside ordinary words.
    private static final int SHORTEST = 4;
    private static final int SHORTEST_LINE = 12;
    private static final String HIDDEN = "[secret]";

    private final Set<String> secrets = ConcurrentHashMap.newKeySet();
    /** Filled by the first message, which most calls never have. */
    private final Map<String, List<String>> formsOf = new ConcurrentHashMap<>();

    /** Remembers a credential, and returns it. */
    public String add(String secret) {
        if (secret.strip().length() >= SHORTEST) {
            secrets.add(secret.strip());
        }
        return secret;
    }

    /** Remembers every text inside the secrets of a value. */
    public void addSecretsIn(Value value) {
        if (value instanceof Value.Hidden) {
            addAll(value);
        } else {
            value.children().forEach(this::addSecretsIn);
        }
    }

    private void addAll(Value value) {
        if (value.open() instanceof Value.Str text) {
            add(text.value());
            // A server names the part that it dislikes, not the whole document.
            if (text.value().stripLeading().startsWith("{")) {
                try {
                    addAll(Json.toValue(Json.parse(text.value())));
                } catch (IllegalArgumentException notJson) {
                    // The whole text is remembered already.
                }
            }
        }
        value.children().forEach(this::addAll);
    }

    public boolean isIn(String text) {
        return secrets.stream().anyMatch(text::contains);
    }

    public String clean(String message) {
        List<String> forms = secrets.stream()
                .flatMap(secret -> formsOf.computeIfAbsent(secret, Redactor::forms).stream())
                .toList();
        String clean = message;
        for (String form : forms.stream()
                .filter(message::contains)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            clean = clean.replace(form, HIDDEN);
        }
        for (int cut = clean.lastIndexOf(Words.CUT); cut >= 0; cut = clean.lastIndexOf(Words.CUT, cut - 1)) {
            String before = clean.substring(0, cut);
            int length =
                    forms.stream().mapToInt(form -> overlap(before, form)).max().orElse(0);
            if (length > 0) {
                clean = before.substring(0, cut - length) + HIDDEN + clean.substring(cut);
                cut -= length;
            }
        }
        return clean;
    }

    /** The ways in which a message may hold a secret. A server may also quote just one line of a document. */
    private static List<String> forms(String secret) {
        String escaped = Json.text(Json.of(new Value.Str(secret)));
        return Stream.concat(
                        Stream.of(
                                secret,
                                Words.oneLine(secret),
                                escaped.substring(1, escaped.length() - 1),
                                URLEncoder.encode(secret, UTF_8),
                                Urls.encode(secret)),
                        secret.lines().map(Words::oneLine).filter(line -> line.length() >= SHORTEST_LINE))
                .distinct()
                .toList();
    }

    /** How much of a secret's start the text ends in, as it does when a long quote was cut in the middle of it. */
    private static int overlap(String text, String secret) {
        for (int length = Math.min(text.length(), secret.length()); length >= SHORTEST; length--) {
            if (text.regionMatches(text.length() - length, secret, 0, length)) {
                return length;
            }
        }
        return 0;
    }
}
