package dev.purlin.simulator.apt;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Each node's APT source files, as a fresh installation has them. They are held parsed. */
public final class AptSources {
    private final Map<String, Map<String, List<ObjectNode>>> nodes = new HashMap<>();
    private final Map<String, Map<String, String>> unparsable = new HashMap<>();
    private final boolean deb822;
    private final List<Handle> handles;

    AptSources(Cluster cluster) {
        deb822 = cluster.majorVersion() > 8;
        handles = Handle.all(deb822);
    }

    /** The live repositories of a node, by file. */
    public Map<String, List<ObjectNode>> files(String node) {
        return nodes.computeIfAbsent(node, unused -> installed());
    }

    /** Turns a file into one that Proxmox cannot parse. */
    public void corrupt(String node, String path, String error) {
        files(node).remove(path);
        errors(node).put(path, error);
    }

    void register(Routes routes) {
        String path = "/nodes/{node}/apt/repositories";
        routes.get(path).needs("/nodes/{node}", "Sys.Audit").returns(call -> read(call.node()));
        routes.put(path)
                .needs("/nodes/{node}", "Sys.Modify")
                .takes("handle! digest:string(..80)")
                .does(this::add);
        routes.post(path)
                .needs("/nodes/{node}", "Sys.Modify")
                .takes("path! index!:int enabled:bool digest:string(..80)")
                .does(this::change);
    }

    private Map<String, List<ObjectNode>> installed() {
        var files = new TreeMap<String, List<ObjectNode>>();
        String debian = deb822 ? "/etc/apt/sources.list.d/debian.sources" : "/etc/apt/sources.list";
        append(files, debian, "http://deb.debian.org/debian/", "", "main contrib");
        append(files, debian, "http://security.debian.org/debian-security/", "-security", "main contrib")
                .put("Comment", " security updates\n");
        // The first two are the enterprise repositories of Proxmox VE and of Ceph.
        handles.subList(0, 2).forEach(handle -> append(files, handle.path(), handle.uri(), "", handle.component()));
        return files;
    }

    private ObjectNode append(
            Map<String, List<ObjectNode>> files, String path, String uri, String variant, String components) {
        ObjectNode repository = Json.object("Enabled", true, "FileType", typeOf(path), "Types", List.of("deb"));
        repository.putArray("URIs").add(uri);
        repository.putArray("Suites").add((deb822 ? "trixie" : "bookworm") + variant);
        repository.set("Components", Json.of(Json.split(components)));
        files.computeIfAbsent(path, unused -> new ArrayList<>()).add(repository);
        return repository;
    }

    private ObjectNode read(String node) {
        ObjectNode reply = Json.object("digest", digest(node), "infos", List.of());
        ArrayNode files = reply.putArray("files");
        files(node).forEach((path, repositories) -> {
            ObjectNode file = Json.object("path", path, "file-type", typeOf(path), "repositories", repositories);
            file.set("digest", Json.of(Digest.of(repositories).chars().limit(32).boxed()));
            files.add(file);
        });
        ArrayNode errors = reply.putArray("errors");
        errors(node).forEach((path, error) -> errors.add(Json.object("path", path, "error", error)));
        return reply.set("standard-repos", Json.of(handles.stream().map(handle -> describe(node, handle))));
    }

    /** A repository that is not configured has no status. */
    private ObjectNode describe(String node, Handle handle) {
        ObjectNode standard = Json.object("handle", handle.id(), "name", handle.name())
                .put("description", "The " + handle.name() + " repository.");
        configured(node, handle)
                .map(repository -> repository.path("Enabled").asInt())
                .max(Comparator.naturalOrder())
                .ifPresent(status -> standard.put("status", status));
        return standard;
    }

    private void add(Call call) {
        Handle handle = handles.stream()
                .filter(known -> known.id().equals(call.text("handle")))
                .findFirst()
                .orElseThrow(() -> ApiError.failure("unknown variant `" + call.text("handle") + "`"));
        checkWritable(call, handle.path());
        configured(call.node(), handle)
                .findFirst()
                .orElseGet(() -> append(files(call.node()), handle.path(), handle.uri(), "", handle.component()))
                .put("Enabled", 1);
    }

    private void change(Call call) {
        String path = call.text("path");
        checkWritable(call, path);
        List<ObjectNode> file = ApiError.found(files(call.node()).get(path), "invalid path - " + path);
        long index = call.number("index", 0);
        ApiError.failIf(index < 0 || index >= file.size(), "invalid index - " + index);
        if (call.has("enabled")) {
            file.get((int) index).put("Enabled", call.flag("enabled") ? 1 : 0);
        }
    }

    private void checkWritable(Call call, String path) {
        call.checkDigest(digest(call.node()));
        Map<String, String> errors = errors(call.node());
        ApiError.failIf(errors.containsKey(path), "unable to parse file " + path + " - " + errors.get(path));
    }

    private Stream<ObjectNode> configured(String node, Handle handle) {
        return files(node).values().stream().flatMap(List::stream).filter(handle::isFor);
    }

    private Map<String, String> errors(String node) {
        return unparsable.computeIfAbsent(node, unused -> new TreeMap<>());
    }

    private String digest(String node) {
        return Digest.of(files(node));
    }

    private static String typeOf(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }
}
