package dev.purlin.proxmox.apt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A node's APT sources as one read showed them. A write succeeds only while they are still so. */
final class Sources {
    private static final Pattern CEPH = Pattern.compile("(ceph-[a-z]+)-(.+)");

    private final Endpoint endpoint;
    private final String node;
    private final JsonNode reply;

    Sources(Proxmox proxmox, String node) {
        this.endpoint = proxmox.at("nodes/{}/apt/repositories", node);
        this.node = node;
        this.reply = endpoint.get();
    }

    /** The form of the existing provider's IDs, in which even a zero becomes an underscore. */
    static String id(String prefix, String node, String name) {
        return prefix + "_" + node.toLowerCase(Locale.ROOT) + "_" + name.replaceAll("[^a-zA-Z1-9]", "_");
    }

    List<Repository> all() {
        var all = new ArrayList<Repository>();
        for (JsonNode file : reply.path("files")) {
            int index = 0;
            for (JsonNode entry : file.path("repositories")) {
                Value properties = Codec.properties(entry, Shape.of(Repository.class))
                        .with("node", new Value.Str(node))
                        .with("filePath", new Value.Str(file.path("path").asText()))
                        .with("index", new Value.Num(index++))
                        .with(
                                "comment",
                                new Value.Str(entry.path("Comment").asText().replaceFirst("\n\\z", "")));
                all.add(Records.bind(Repository.class, properties));
            }
        }
        return all;
    }

    Optional<Repository> at(Repository.Place place) {
        requireParsed(place.filePath()::equals);
        return all().stream().filter(found -> found.place().equals(place)).findFirst();
    }

    /** Like {@link #at}, for a repository that must be there. */
    Repository require(Repository.Place place) {
        return at(place).orElseThrow(() -> {
            Map<String, Long> counts = all().stream()
                    .collect(Collectors.groupingBy(
                            found -> found.place().filePath(), TreeMap::new, Collectors.counting()));
            return new ProviderException("there is no " + place.describe() + "; check filePath and index against the"
                    + " node's files and their numbers of repositories: " + Words.some(counts.entrySet()));
        });
    }

    /** The standard repositories that this release knows. One that is not configured has no status. */
    List<StandardRepository> standard() {
        return reply.path("standard-repos").valueStream().map(this::standard).toList();
    }

    Optional<StandardRepository> standard(String handle) {
        return standard().stream()
                .filter(known -> known.choice().handle().equals(handle))
                .findFirst();
    }

    StandardRepository requireStandard(String handle) {
        return standard(handle)
                .orElseThrow(() -> new ProviderException("handle must be one that " + node + " knows: "
                        + standard().stream()
                                .map(known -> known.choice().handle())
                                .collect(Collectors.joining(", "))));
    }

    private StandardRepository standard(JsonNode json) {
        String handle = json.path("handle").asText();
        Optional<Integer> status =
                json.hasNonNull("status") ? Optional.of(Loose.flag(json.path("status")) ? 1 : 0) : Optional.empty();
        Optional<Repository.Place> place = all().stream()
                .filter(found -> status.isPresent() && isFor(handle, found))
                .max(Comparator.comparing(Repository::enabled))
                .map(Repository::place);
        return new StandardRepository(
                new StandardRepository.Choice(node, handle),
                Loose.text(json.path("name")),
                Loose.text(json.path("description")),
                place.map(Repository.Place::filePath),
                place.map(Repository.Place::index),
                status);
    }

    /** Proxmox does not say where a standard repository is. Version 8 calls the test component {@code pvetest}. */
    private static boolean isFor(String handle, Repository repository) {
        Matcher ceph = CEPH.matcher(handle);
        boolean isCeph = ceph.matches();
        String directory = isCeph ? "/debian/" + ceph.group(1) : "/debian(/pve)?";
        List<String> components = isCeph ? List.of(ceph.group(2)) : List.of("pve-" + handle, "pve" + handle);
        return repository.packageTypes().contains("deb")
                && !Collections.disjoint(repository.components(), components)
                && repository.uris().stream().anyMatch(uri -> uri.matches(".*\\.proxmox\\.com" + directory + "/*"));
    }

    /** What is in a file that Proxmox cannot parse is not proven to be absent. */
    void requireParsed(Predicate<String> paths) {
        for (JsonNode error : reply.path("errors")) {
            if (paths.test(error.path("path").asText())) {
                throw new ProviderException(
                        "Proxmox VE cannot parse " + error.path("path").asText() + " on " + node + ": "
                                + error.path("error").asText() + "; mend that file");
            }
        }
    }

    void setEnabled(Repository.Place place, boolean enabled) {
        Params params = Params.of("path", place.filePath()).set("index", place.index());
        endpoint.send("POST", params.set("enabled", enabled).guardedBy(reply));
    }

    /** The digest makes it safe to send this twice. */
    void add(String handle) {
        endpoint.put(Params.of("handle", handle).guardedBy(reply));
    }
}
