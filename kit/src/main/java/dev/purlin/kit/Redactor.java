package dev.purlin.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Knows secret texts and takes them out of messages, since servers quote their input in errors. */
public final class Redactor {
    // Anything shorter would be found inside ordinary words.
    private static final int SHORTEST = 4;

    private final Set<String> secrets = ConcurrentHashMap.newKeySet();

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
        List<String> present = secrets.stream()
                .flatMap(secret -> Stream.of(secret, quoted(secret), URLEncoder.encode(secret, UTF_8)))
                .filter(message::contains)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String clean = message;
        for (String secret : present) {
            clean = clean.replace(secret, "[secret]");
        }
        return clean;
    }

    private static String quoted(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }
}
