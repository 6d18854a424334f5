package dev.purlin.proxmox.access;

import dev.purlin.kit.Address;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A user, group or token, as the one that roles are granted to. */
record Holder(String type, String name) {
    private static final String PATH = "access/acl";

    /** Tokens look like {@code user@realm!name}, and the names of groups have neither sign. */
    static Holder named(String name) {
        return new Holder(name.contains("!") ? "token" : name.contains("@") ? "user" : "group", name);
    }

    /** Every grant that the caller may see, with its holder. */
    static List<Map.Entry<Holder, Grant>> everyGrant(Proxmox proxmox) {
        return proxmox.at(PATH)
                .get()
                .valueStream()
                .map(json -> Map.entry(
                        new Holder(json.path("type").asText(), json.path("ugid").asText()),
                        Codec.decode(json, Grant.class)))
                .sorted(Comparator.comparing(entry ->
                        entry.getValue().path() + " " + entry.getValue().roleId()))
                .toList();
    }

    /** Whether the provider logs in as this holder, or with a token of it. Its access was there before any stack. */
    boolean isCaller(Proxmox proxmox) {
        return proxmox.user().equals(name) || proxmox.user().startsWith(name + "!");
    }

    /** The grants of the provider's own user and token. */
    static List<Map.Entry<Holder, Grant>> callersGrants(Proxmox proxmox) {
        return everyGrant(proxmox).stream()
                .filter(entry -> entry.getKey().isCaller(proxmox))
                .toList();
    }

    Address address(String path, String roleId) {
        return Address.of("grant", AclPath.normal(path), name, roleId);
    }

    List<Grant> grants(Proxmox proxmox) {
        return everyGrant(proxmox).stream()
                .filter(entry -> entry.getKey().equals(this))
                .map(Map.Entry::getValue)
                .toList();
    }

    void grant(Proxmox proxmox, Grant grant) {
        proxmox.at(PATH).put(naming(grant).set("propagate", grant.propagate()));
    }

    /** A grant goes with its holder and with its role, so the absence of either is a success. */
    void revoke(Proxmox proxmox, Grant grant) {
        Endpoint.unlessMissing(() -> proxmox.at(PATH).put(naming(grant).set("delete", true)));
    }

    private Params naming(Grant grant) {
        return Params.of("path", grant.path()).set("roles", grant.roleId()).set(type + "s", name);
    }
}
