package dev.purlin.simulator.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import java.nio.file.Path;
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
    private static final String BACKUPS =
            " max-protected-backups:int(-1..) prune-backups:{keep-all:bool keep-last:int(0..)"
                    + " keep-hourly:int(0..) keep-daily:int(0..) keep-weekly:int(0..) keep-monthly:int(0..) keep-yearly:int(0..)}";
    private static final String FOLDER =
            BACKUPS + " content-dirs format:raw|qcow2|subvol|vmdk mkdir:bool create-base-path:bool"
                    + " create-subdirs:bool bwlimit preallocation:off|metadata|falloc|full snapshot-as-volume-chain^:bool";

    /** A storage type: its keys, the content that it can hold, and what it holds by default. */
    private record Plugin(String keys, String possible, String usual) {}

    private static final Map<String, Plugin> PLUGINS = new TreeMap<>(Map.of(
            "dir", new Plugin("path!^ shared:bool is_mountpoint" + FOLDER, FILES + ",none", DISKS),
            "nfs", new Plugin("path^ server!^:address export!^:~/.*~ options" + FOLDER, FILES, "images"),
            "cifs",
                    new Plugin(
                            "path^ server!^:address share!^ subdir:~/.*~ username password domain smbversion options"
                                    + FOLDER,
                            FILES,
                            "images"),
            "lvm",
                    new Plugin(
                            "vgname!^ shared:bool saferemove:bool tagged_only:bool bwlimit snapshot-as-volume-chain:bool",
                            DISKS,
                            "images"),
            "lvmthin", new Plugin("vgname!^ thinpool!^ bwlimit", DISKS, DISKS),
            "zfspool", new Plugin("pool!^ blocksize:~\\d+[kKmM]?~ sparse:bool mountpoint bwlimit", DISKS, DISKS),
            "rbd", new Plugin("pool data-pool monhost namespace username krbd:bool bwlimit", DISKS, "images"),
            "pbs",
                    new Plugin(
                            "server!^:address datastore!^ namespace port:int(1..65535) username password encryption-key"
                                    + " fingerprint:~(\\p{XDigit}{2}:){31}\\p{XDigit}{2}~" + BACKUPS,
                            "backup,none",
                            "backup")));

    private final Storages storages;
    private final SectionRoutes sections;
    private final Map<String, String> secrets = new HashMap<>();

    Definitions(Cluster cluster) {
        storages = cluster.part(Storages.class);
        sections = new SectionRoutes(storages.config(), "storage!:pve-storage-id")
                .keys(Schema.of(
                        "nodes:pve-node-list disable:bool content:~((" + FILES.replace(',', '|') + "|none)[,; ]*)*~"))
                .duplicate("storage ID '%s' already defined")
                .locked("file-storage_cfg", "%s storage failed")
                .onCreate(this::settle)
                .onUpdate(this::settle)
                .onRead((call, id, section) -> {
                    if (storages.isShared(id)) {
                        section.put("shared", 1);
                    }
                });
        PLUGINS.forEach((type, plugin) -> sections.type(
                type,
                Schema.of(plugin.keys())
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
                .takes(sections.updateSchema())
                .returns(call -> {
                    sections.update(call);
                    return written(call);
                });
        routes.delete(one).needs("/storage", "Datastore.Allocate").does(call -> {
            sections.delete(call);
            secrets.keySet().removeIf(name -> name.startsWith(call.text("storage") + "/"));
        });
    }

    private ObjectNode written(Call call) {
        String id = call.text("storage");
        ObjectNode config = call.has(KEY) ? Json.object(KEY, secret(id, KEY).orElseThrow()) : null;
        return Json.object("storage", id, "type", storages.type(id), "config", config);
    }

    private void settle(Call call, String id, ObjectNode section) {
        String type = section.path("type").asText();
        Plugin plugin = Objects.requireNonNull(PLUGINS.get(type));
        // Content that the type cannot hold is dropped without an error.
        List<String> content = Json.split(section.path("content").asText(plugin.usual())).stream()
                .filter(Json.split(plugin.possible())::contains)
                .toList();
        ApiError.failIf(
                content.isEmpty() && !plugin.possible().contains("none"),
                "storage does not support content type 'none'");
        section.put("content", content.isEmpty() ? "none" : String.join(",", new TreeSet<>(content)));
        if (section.path("nodes").asText().isEmpty()) {
            section.remove("nodes");
        }
        String retention = section.path("prune-backups").asText();
        if (retention.contains("keep-all=1") && retention.matches(".*keep-(?!all)\\w+=[1-9].*")) {
            throw ApiError.parameter(
                    "prune-backups", "invalid format - keep-all cannot be set together with other options.");
        }
        place(id, type, section);
        hideSecrets(call, id, section);
    }

    private static void place(String id, String type, ObjectNode section) {
        String path = section.path("path").asText("/mnt/pve/" + id);
        if (type.equals("dir")) {
            ApiError.failIf(!path.matches("/[-/\\w.@]+"), "illegal path for directory storage: " + path);
            section.put("path", Path.of(path).normalize().toString());
        } else if (type.matches("nfs|cifs")) {
            section.put("path", path);
        } else if (type.equals("zfspool") && !section.has("mountpoint")) {
            section.put("mountpoint", "/" + section.path("pool").asText());
        }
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
