package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An account, with its tokens. */
public final class User {
    /** An API token; its settings are what the API shows. */
    record Token(String secret, ObjectNode settings) {}

    final ObjectNode settings = Json.object("enable", 1, "expire", 0);
    final Set<String> groups = new TreeSet<>();
    final Map<String, Token> tokens = new TreeMap<>();

    @Nullable
    String password;

    @Nullable
    Totp totp;

    public void enrol(Totp secondFactor) {
        totp = secondFactor;
    }

    /** The settings as they are read. An empty address shows if a later field of the user's line is filled. */
    ObjectNode view() {
        ObjectNode view = settings.deepCopy();
        return view.has("comment") || view.has("keys")
                ? view.put("email", view.path("email").asText(""))
                : view;
    }

    Stream<ObjectNode> tokenList() {
        return tokens.entrySet().stream()
                .map(token -> token.getValue().settings().deepCopy().put("tokenid", token.getKey()));
    }

    boolean active(long now) {
        return settings.path("enable").asInt() == 1 && !expired(settings, now);
    }

    static boolean expired(JsonNode settings, long now) {
        long expire = settings.path("expire").asLong();
        return expire != 0 && expire < now;
    }
}
