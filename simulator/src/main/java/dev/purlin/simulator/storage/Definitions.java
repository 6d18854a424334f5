package dev.purlin.simulator.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.access.Acl;
import dev.purlin.simulator.access.Pools;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Directories;
import dev.purlin.simulator.core.Formats;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Type;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/** The calls that edit {@code storage.cfg}. No share is mounted and no server is asked. */
public final class Definitions {
    private static final String FILES = "images,rootdir,vztmpl,iso,backup,snippets,import";
    private static final String DISKS = "images,rootdir";
    private static final String KEY = "encryption-key";
    private static final String BACKUPS = " max-protected-backups:int(-1..) prune-backups:retention";
    private static final String LIMITS =
            " bwlimit:{clone:num(0..) default:num(0..) migration:num(0..) move:num(0..) restore:num(0..)}";
    private static final String FOLDER =
            BACKUPS + LIMITS + " content-dirs format:raw|qcow2|subvol|vmdk mkdir:bool create-base-path:bool"
                    + " create-subdirs:bool preallocation:off|metadata|falloc|full snapshot-as-volume-chain^:bool";

    /** A kind of content. */
    public static final Type CONTENT = Type.format(Json.split(FILES + ",none")::contains, "invalid content type '%s'");

    private static final Map<String, Type> FORMATS = Map.of(
            "content", CONTENT,
            "retention", Type.parsedBy(Retention::parse),
            "path", Type.format("absolute path", text -> text.matches("(?s)/[^;()].*")),
            "server", Type.format("server name or IP address", text -> Formats.isIp(text) || Formats.isDnsName(text)),
            "options", Type.format(text -> text.matches("\\S+"), "invalid options '%s'"),
            "lvm",
                    Type.format(
                            text -> text.matches("(?i)[a-z0-9][a-z0-9._-]*[a-z0-9]"),
                            "lvm name '%s' contains illegal characters"),
            "blocksize",
                    Type.format(
                                    text -> text.matches("([1-9]\\d{0,8}[kKmM]?)?"),
                                    "invalid ZFS blocksize format '%s'. Use a positive number (no leading zeros) with an optional 'k' or 'm' suffix.")
                            .andFormat(
                                    Definitions::isBlockSize,
                                    "value '%s' is not a valid ZFS blocksize. Must be a power of 2 between 512B and 16MiB (e.g., 4k, 8k, 16k, 64k, 1m)."));

    /** A storage type: its keys, the content that it can hold, and what it holds by default. */
    private record Plugin(String keys, String possible, String usual) {}

    private static final Map<String, Plugin> PLUGINS = new TreeMap<>(Map.of(
            "dir",
            new Plugin("path!^:path shared:bool is_mountpoint" + FOLDER, FILES + ",none", DISKS),
            "nfs",
            new Plugin("path^:path server!^:server export!^:path options:options" + FOLDER, FILES, "images"),
            "cifs",
            new Plugin(
                    "path^:path server!^:server share!^ subdir:path username password:string(..256) options:options"
                            + " domain:string(..256) smbversion:default|2.0|2.1|3|3.0|3.11" + FOLDER,
                    FILES,
                    "images"),
            "lvm",
            new Plugin(
                    "vgname!^:lvm base^:pve-volume-id shared:bool saferemove:bool saferemove-stepsize:int"
                            + " saferemove_throughput tagged_only:bool snapshot-as-volume-chain:bool" + LIMITS,
                    DISKS,
                    "images"),
            "lvmthin",
            new Plugin("vgname!^:lvm thinpool!^:lvm" + LIMITS, DISKS, DISKS),
            "zfspool",
            new Plugin("pool!^ blocksize:blocksize sparse:bool mountpoint:path" + LIMITS, DISKS, DISKS),
            "rbd",
            new Plugin("pool data-pool monhost namespace username krbd:bool" + LIMITS, DISKS, "images"),
            "pbs",
            new Plugin(
                    "server!^:server datastore!^ namespace port:int(1..65535) username password:string(..256)"
                            + " encryption-key fingerprint:~(\\p{XDigit}{2}:){31}\\p{XDigit}{2}~" + BACKUPS,
                    "backup,none",
                    "backup")));
    private static final Schema COMMON = Schema.of("nodes:pve-node-list disable:bool content:content-list", FORMATS);

    private final Cluster cluster;
    private final Storages storages;
    private final SectionRoutes sections;
    private final Map<String, String> secrets = new HashMap<>();

    Definitions(Cluster cluster) {
        this.cluster = cluster;
        storages = cluster.part(Storages.class);
        sections = new SectionRoutes(storages.config(), "storage!:pve-storage-id")
                .keys(COMMON)
                .secrets("password", KEY)
                .duplicate("storage ID '%s' already defined")
                .locked("file-storage_cfg", "%s storage failed")
                .onSent(Definitions::normalise)
                .onCreate((call, id, section) -> {
                    activate(call, id, section);
                    settle(call, id, section);
                })
                .onUpdate(this::settle)
                .onRead((call, id, section) -> {
                    if (storages.isShared(id)) {
                        section.put("shared", 1);
                    }
                    if (section.has("content-dirs")) {
                        ObjectNode folders = Json.object();
                        Json.list(section.get("content-dirs"))
                                .forEach(entry ->
                                        folders.put(entry.replaceFirst("=.*", ""), entry.replaceFirst(".*?=", "")));
                        section.set("content-dirs", folders);
                    }
                });
        PLUGINS.forEach((type, plugin) -> sections.type(
                type,
                Schema.of(plugin.keys(), FORMATS)
                        .without((name, field) ->
                                name.equals("snapshot-as-volume-chain") && cluster.majorVersion() < 9)));
    }

    /** The {@code password} or {@code encryption-key} of a storage, which no call returns. */
    public Optional<String> secret(String storage, String name) {
        return Optional.ofNullable(secrets.get(storage + "/" + name));
    }

    void register(Routes routes) {
        String one = "/storage/{storage}";
        routes.get("/storage")
                .anyUser()
                .takes("type:" + String.join("|", PLUGINS.keySet()))
                .returns(call -> sections.list(call).stream()
                        .filter(section -> call.can(
                                "/storage/" + section.get("storage").asText(),
                                "Datastore.Audit",
                                "Datastore.AllocateSpace")));
        routes.get(one).needs(one, "Datastore.Allocate").returns(sections::read);
        routes.post("/storage")
                .needs("/storage", "Datastore.Allocate")
                .takes(sections.createSchema())
                .returns(call -> {
                    sections.create(call);
                    return written(call);
                });
        routes.put(one)
                .needs("/storage", "Datastore.Allocate")
                // One type that is not modelled can change its server, so the call takes that parameter.
                .takes(sections.updateSchema().and(Schema.of("server:server", FORMATS)))
                .returns(call -> {
                    sections.update(call);
                    return written(call);
                });
        routes.delete(one).needs("/storage", "Datastore.Allocate").does(call -> {
            sections.delete(call);
            String id = call.text("storage");
            secrets.keySet().removeIf(name -> name.startsWith(id + "/"));
            cluster.part(Acl.class).forget("/storage/" + id);
            cluster.part(Pools.class).forgetStorage(id);
            if (id.equals("local")) { // It comes back whenever the file is read.
                storages.config()
                        .put(
                                id,
                                Json.object(
                                        "type",
                                        "dir",
                                        "path",
                                        "/var/lib/vz",
                                        "prune-backups",
                                        "keep-all=1",
                                        "content",
                                        "backup,images,iso,rootdir,snippets,vztmpl"));
            }
        });
    }

    private ObjectNode written(Call call) {
        String id = call.text("storage");
        ObjectNode config = call.has(KEY) ? Json.object(KEY, secret(id, KEY).orElseThrow()) : null;
        return Json.object("storage", id, "type", storages.type(id), "config", config);
    }

    private static boolean isBlockSize(String text) {
        if (text.isEmpty()) {
            return true;
        }
        int shift = text.matches(".*[kK]") ? 10 : text.matches(".*[mM]") ? 20 : 0;
        long bytes = Long.parseLong(text.replaceAll("\\D", "")) << shift;
        return bytes >= 512 && bytes <= 16 << 20 && Long.bitCount(bytes) == 1;
    }

    private static Plugin plugin(JsonNode section) {
        return Objects.requireNonNull(PLUGINS.get(section.path("type").asText()));
    }

    private static void normalise(Call call, String id, ObjectNode sent) {
        if (sent.has("content")) {
            // Content that the type cannot hold is dropped without an error.
            List<String> possible = Json.split(plugin(sent).possible());
            var content = new TreeSet<>(call.list("content"));
            content.retainAll(possible);
            ApiError.failIf(
                    content.contains("none") && content.size() > 1,
                    "unable to combine 'none' with other content types");
            ApiError.failIf(
                    content.isEmpty() && !possible.contains("none"), "storage does not support content type 'none'");
            sent.put("content", content.isEmpty() ? "none" : String.join(",", content));
        }
        call.find("nodes").ifPresent(nodes -> sent.put("nodes", String.join(",", new TreeSet<>(Json.split(nodes)))));
        if (sent.path("type").asText().equals("dir") && sent.has("path")) {
            String path = call.text("path");
            ApiError.failIf(!path.matches("/[-/\\w.@]+"), "illegal path for directory storage: " + path);
            sent.put("path", path.replaceAll("/(\\.?/)+", "/").replaceFirst("(?<=.)/\\.?$", ""));
        }
    }

    /** A new storage is tried at once, if it is meant for the node that took the request. */
    private void activate(Call call, String id, ObjectNode section) {
        List<String> nodes = call.list("nodes");
        if (!call.text("type").equals("dir")
                || call.flag("disable")
                || !(nodes.isEmpty() || nodes.contains(Cluster.NODES.get(0)))) {
            return;
        }
        Directories directories = cluster.part(Directories.class);
        String path = section.path("path").asText();
        if (call.flag("create-base-path", call.flag("mkdir", true))) {
            directories.create(path);
        }
        ApiError.failIf(
                !directories.exists(path),
                "unable to activate storage '" + id + "' - directory '" + path + "' does not exist or is unreachable");
        ApiError.failIf(call.list("content").contains("none"), Storages.NO_CONTENT);
    }

    private void settle(Call call, String id, ObjectNode section) {
        String type = section.path("type").asText();
        section.put("content", section.path("content").asText(plugin(section).usual()));
        if (type.matches("nfs|cifs") && !section.has("path")) {
            section.put("path", "/mnt/pve/" + id);
        } else if (type.equals("zfspool") && !section.has("mountpoint")) {
            section.put("mountpoint", "/" + section.path("pool").asText());
        }
        hideSecrets(call, id, section);
    }

    private void hideSecrets(Call call, String id, ObjectNode section) {
        call.find(KEY).ifPresent(given -> {
            String key = given.equals("autogen") ? generatedKey() : given;
            section.put(KEY, fingerprint(key));
            secrets.put(id + "/" + KEY, key);
        });
        call.find("password").ifPresent(password -> secrets.put(id + "/password", password));
        call.list("delete").forEach(name -> secrets.remove(id + "/" + name));
        section.remove("password");
    }

    private static String generatedKey() {
        String data = UUID.randomUUID().toString();
        String fingerprint =
                HexFormat.ofDelimiter(":").formatHex(Digest.algorithm("SHA-256").digest(data.getBytes(UTF_8)));
        return Json.object("data", data, "fingerprint", fingerprint).toString();
    }

    private static String fingerprint(String key) {
        try {
            JsonNode parsed = Json.MAPPER.readTree(key);
            if (parsed.has("data")) {
                return parsed.path("fingerprint").asText("1");
            }
        } catch (JsonProcessingException e) {
            // It is refused below.
        }
        throw ApiError.failure("Value does not seems like a valid, JSON formatted encryption key!");
    }
}
