package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.access.Pools;
import dev.purlin.simulator.cluster.Datacenter;
import dev.purlin.simulator.content.Contents;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Formats;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.storage.Storages;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checks and rewrites that virtual machines and containers have in common. */
public final class Checks {
    /** Types for the schemas of both. */
    public static final Map<String, Type> TYPES = Map.of(
            "ipv4-config",
                    Type.format(
                            "ipv4 network configuration", text -> text.matches("dhcp|manual") || Formats.isCidr4(text)),
            "ipv6-config",
                    Type.format(
                            "ipv6 network configuration",
                            text -> text.matches("dhcp|manual|auto") || Formats.isCidr6(text)),
            "startup",
                    Type.format(
                            text -> !text.matches("0?")
                                    && Stream.of(text.split(",", -1))
                                            .allMatch(part -> part.matches("\\s*|((order|up|down)=)?\\d+")),
                            "unable to parse startup options"));

    private static final Pattern SSH_KEY =
            Pattern.compile("(.*\\s)?(ssh|ecdsa|sk)-\\S+\\s+AAAA[A-Za-z0-9+/]+=*(\\s.*)?", Pattern.DOTALL);

    private Checks() {}

    /** Whether a flag that only root may send is set. */
    public static boolean rootOption(Call call, String name) {
        if (call.flag(name) && !call.caller().isRoot()) {
            throw ApiError.parameter(name, "Only root may use this option.");
        }
        return call.flag(name);
    }

    /** Needs one of the privileges on the guest, or on the pool that it is being created in. */
    public static void needOnGuest(Call call, String... anyOf) {
        if (!call.has("pool") || !call.can("/pool/{pool}", anyOf)) {
            call.needAny("/vms/{vmid}", anyOf);
        }
    }

    /** The rule for creating the guest whose ID is in this parameter. */
    public static void mayAllocate(Call call, String parameter) {
        if (!call.can("/vms/{" + parameter + "}", "VM.Allocate")
                && !(call.has("pool") && call.can("/pool/{pool}", "VM.Allocate"))) {
            throw ApiError.forbidden("");
        }
    }

    /** The rule for creating a guest. To restore one over itself, it is enough to be allowed its backups. */
    public static void mayCreate(Call call, boolean restore) {
        boolean overwrites = restore
                && call.flag("force")
                && call.cluster().part(Guests.class).find(call.vmid()).isPresent();
        if (!overwrites || !call.can("/vms/{vmid}", "VM.Backup")) {
            mayAllocate(call, "vmid");
        }
        if (call.flag("ha-managed")) {
            call.need("/", "Sys.Console");
        }
    }

    public static void mayClone(Call call) {
        call.need("/vms/{vmid}", "VM.Clone");
        mayAllocate(call, "newid");
    }

    public static void bridge(Call call, JsonNode network) {
        call.cluster().part(Bridges.class).checkAccess(call, network);
    }

    public static void pool(Call call) {
        call.find("pool").ifPresent(call.cluster().part(Pools.class)::check);
    }

    /** The node that a clone or a migration is to end on. */
    public static String target(Call call) {
        String target = call.find("target").orElse(call.node());
        ApiError.failIf(!Cluster.NODES.contains(target), "no such cluster node '" + target + "'");
        return target;
    }

    public static void unprotected(Guest guest, String refusal) {
        ApiError.failIf(guest.config().path("protection").asInt() == 1, refusal + " - protection mode enabled");
    }

    /** Refuses unknown keys in {@code delete} and {@code revert}, and keys that are named twice. */
    public static void deleteAndRevert(Call call, Schema options) {
        for (String list : List.of("revert", "delete")) {
            for (String key : call.list(list)) {
                if (!options.has(key)) {
                    throw ApiError.parameter(list, "unknown option '" + key + "'");
                } else if (call.has(key)) {
                    throw ApiError.parameter(
                            "delete", "you can't use '-" + key + "' and -" + list + " " + key + "' at the same time");
                } else if (list.equals("delete") && call.list("revert").contains(key)) {
                    throw ApiError.parameter(
                            "revert", "you can't use '-delete " + key + "' and -revert " + key + "' at the same time");
                }
            }
        }
    }

    /** Only the shape of each line is checked, where Proxmox runs {@code ssh-keygen}. */
    public static void sshKeys(String keys) {
        ApiError.failIf(
                !keys.lines()
                        .allMatch(
                                line -> line.isBlank() || SSH_KEY.matcher(line).matches()),
                "SSH public key validation error");
    }

    public static void hookScript(Cluster cluster, String node, String volid) {
        Storages storages = cluster.part(Storages.class);
        storages.config().get(volid.replaceFirst(":.*", ""));
        ApiError.failIf(!volid.contains(":snippets/"), "'" + volid + "' is not in the snippets directory");
        ApiError.failIf(
                cluster.part(Contents.class).find(node, volid).isEmpty(), "script '" + volid + "' does not exist");
    }

    /** Fails if a tag comes or goes that the datacenter's options keep from the caller. */
    public static void mayRetag(Call call, String old, String next) {
        Datacenter datacenter = call.cluster().part(Datacenter.class);
        boolean free = datacenter
                .options()
                .at("/user-tag-access/user-allow")
                .asText("free")
                .equals("free");
        List<String> registered = Json.list(datacenter.options().path("registered-tags"));
        for (String tag : Json.split(old + ";" + next)) {
            boolean stays = Json.split(old).contains(tag) && Json.split(next).contains(tag);
            if (!stays
                    && !call.can("/", "Sys.Modify")
                    && (registered.contains(tag)
                            || !(free || Tags.allowed(call.cluster(), call).contains(tag)))) {
                throw ApiError.forbidden("/, Sys.Modify for modifying tag '" + tag + "'");
            }
        }
    }

    /** Tags as they are stored, by the datacenter's tag style. */
    public static String tags(Cluster cluster, String given) {
        JsonNode style = cluster.part(Datacenter.class).options().path("tag-style");
        Stream<String> tags =
                Json.split(style.path("case-sensitive").asInt() == 1 ? given : given.toLowerCase(Locale.ROOT)).stream()
                        .distinct();
        return String.join(";", (style.path("ordering").asText().equals("config") ? tags : tags.sorted()).toList());
    }

    public static String randomMac(Cluster cluster) {
        var mac = new StringBuilder(cluster.part(Datacenter.class)
                .options()
                .path("mac_prefix")
                .asText("BC:24:11")
                .replaceFirst(":$", ""));
        while (mac.length() < 17) {
            mac.append(":%02X".formatted(ThreadLocalRandom.current().nextInt(256)));
        }
        return mac.toString();
    }
}
