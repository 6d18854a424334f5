package dev.purlin.consul.client;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a request goes and as whom. It is read from any record that has properties of these names. */
public record Scope(
        Optional<String> datacenter, Optional<String> namespace, Optional<String> partition, Optional<String> token) {
    public static final Scope NONE = new Scope(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    public static final String DATACENTER = "The datacenter; by default the provider's, or else the agent's own.";
    public static final String TOKEN = "An ACL token to use here instead of the provider's.";
    public static final String TOKEN_IS_OBSOLETE = "Set the token on the provider.";

    /** This scope, with what it leaves empty taken from the other. */
    Scope or(Scope other) {
        return new Scope(
                either(datacenter, other.datacenter),
                either(namespace, other.namespace),
                either(partition, other.partition),
                either(token, other.token));
    }

    private static Optional<String> either(Optional<String> own, Optional<String> other) {
        return own.filter(text -> !text.isEmpty()).or(() -> other.filter(text -> !text.isEmpty()));
    }

    @Override
    public String toString() {
        return Stream.of(datacenter, partition, namespace)
                .map(part -> part.orElse(""))
                .collect(Collectors.joining("/"));
    }
}
