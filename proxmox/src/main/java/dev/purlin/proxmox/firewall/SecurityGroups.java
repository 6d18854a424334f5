package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Step;
import dev.purlin.kit.Write;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;

/** The lifecycle of a {@link SecurityGroup}. */
final class SecurityGroups extends Entries<SecurityGroup> {
    SecurityGroups(Proxmox proxmox) {
        super(proxmox, "security group", "groups", "group");
    }

    @Override
    Scope scope(SecurityGroup group) {
        return Scope.CLUSTER;
    }

    @Override
    boolean canBeIn(Scope scope) {
        return scope.equals(Scope.CLUSTER);
    }

    @Override
    String importId(Scope scope, String name) {
        return name;
    }

    @Override
    boolean takesOver() {
        return true;
    }

    @Override
    Optional<SecurityGroup> load(Scope scope, JsonNode entry) {
        return Endpoint.unlessMissing(rules(nameIn(entry))::read)
                .map(live -> new SecurityGroup(
                        nameIn(entry),
                        Loose.text(entry.path("comment")),
                        live,
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty()));
    }

    @Override
    List<Step> fill(Scope scope, Optional<SecurityGroup> live, SecurityGroup wanted, Write<SecurityGroup> write) {
        return List.of(rules(wanted.name())
                .writing(live.map(SecurityGroup::rules).orElse(List.of()), wanted.rules(), wanted, write));
    }

    /** Proxmox deletes only an empty group. */
    @Override
    void delete(SecurityGroup known) {
        String name = known.name();
        Endpoint.unlessMissing(() -> rules(name).keepOnly(live -> List.of()));
        item(Scope.CLUSTER, name).delete();
    }

    private RuleList rules(String name) {
        return new RuleList(proxmox, item(Scope.CLUSTER, name));
    }
}
