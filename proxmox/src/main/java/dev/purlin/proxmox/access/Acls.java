package dev.purlin.proxmox.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Change;
import dev.purlin.kit.Create;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.needs.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class Acls implements PlainLifecycle<Acl> {

    private final Proxmox proxmox;

    Acls(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    @Override
    public Optional<Existing> existing(Acl declared) {
        return find(declared)
                .map(found -> Existing.takenOver(declared.holder().name() + " has this role on " + declared.path()
                        + " already; deleting this resource will revoke it"));
    }

    @Override
    public String create(Create<Acl> create) {
        Acl acl = create.declared();

        acl.holder().grant(proxmox, acl.grant());
        return id(acl.holder(), acl.grant());
    }

    @Override
    public Optional<Acl> read(Ref<Acl> ref) {
        Acl known = ref.known();
        Optional<Grant> grant = find(known);
        if (grant.isEmpty() && !maySee(known.grant())) {
            throw new ProviderException("cannot tell whether the grant exists, since " + proxmox.user()
                    + " may not see those on " + known.path() + "; grant Sys.Audit on /access");
        }
        return grant.map(live -> Records.with(known, "propagate", live.propagate()));
    }

    @Override
    public void update(Update<Acl> update) {
        Acl acl = update.merged();
        acl.holder().grant(proxmox, acl.grant());
    }

    @Override
    public List<Need> needs(Act act, Acl acl, Look look) {
        Privilege granting = acl.grant().granting(proxmox).askedBy(() -> "path");
        return act == Act.READ
                ? List.of(granting.listed())
                : act == Act.DELETE
                        ? List.of(granting)
                        : List.of(granting, Names.role(proxmox, "roleId", acl.roleId()));
    }

    @Override
    public List<Address> provides(Acl acl, boolean isNew) {
        return List.of(Privilege.grantedTo(
                acl.userId().filter(user -> !user.isEmpty()).or(acl::tokenId).orElse("")));
    }

    @Override
    public List<Effect> reviewAccess(Change<Acl> change) {
        return AccessReview.of(proxmox, change);
    }

    @Override
    public List<Address> addresses(Ref<Acl> ref) {
        Acl acl = ref.known();
        return List.of(acl.holder().address(acl.path(), acl.roleId()));
    }

    @Override
    public void delete(Ref<Acl> ref) {
        ref.known().holder().revoke(proxmox, ref.known().grant());
    }

    @Override
    public Ref<Acl> locate(Ref<Acl> given) {
        Matcher id = Pattern.compile("([^?]+)\\?(.+)\\?([^?]+)").matcher(given.id());
        if (!id.matches()) {
            throw new ProviderException("the ID must look like <path>?<userId, groupId or tokenId>?<roleId>");
        }
        return given.with("path", id.group(1))
                .with(Holder.named(id.group(2)).type() + "Id", id.group(2))
                .with("roleId", id.group(3));
    }

    @Override
    public List<Listed> list() {
        return Holder.everyGrant(proxmox).stream()
                .map(entry -> new Listed(
                        id(entry.getKey(), entry.getValue()),
                        entry.getKey().name() + " " + entry.getValue().roleId() + " "
                                + entry.getValue().path()))
                .toList();
    }

    private static String id(Holder holder, Grant grant) {
        return grant.path() + "?" + holder.name() + "?" + grant.roleId();
    }

    private Optional<Grant> find(Acl acl) {
        return acl.holder().grants(proxmox).stream()
                .filter(acl.grant()::isSameAs)
                .findFirst();
    }

    /** The list leaves out, without a word, what the caller may not see. */
    private boolean maySee(Grant grant) {
        return privileges("/access").has("Sys.Audit")
                || grant.granting(proxmox).names().stream().anyMatch(privileges(AclPath.normal(grant.path()))::has);
    }

    private JsonNode privileges(String path) {
        return proxmox.at("access/permissions").with("path", path).get().path(path);
    }

    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        List<String> own = Holder.callersGrants(proxmox).stream()
                .map(entry -> id(entry.getKey(), entry.getValue()))
                .toList();
        return uncovered.get().stream()
                .filter(grant -> !own.contains(grant.importId()))
                .toList();
    }

    @Override
    public boolean grantsAccess() {
        return true;
    }
}
