package dev.purlin.proxmox.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.purlin.kit.Act;
import dev.purlin.kit.Addition;
import dev.purlin.kit.Address;
import dev.purlin.kit.Change;
import dev.purlin.kit.Create;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Users and groups. One that declares {@code acls} owns all its grants; one that does not leaves them to others. */
abstract class Holders<R extends Record> extends Sections<R> {
    private final String type;
    private final Function<R, Set<Grant>> acls;

    Holders(Proxmox proxmox, Section<R> section, String type, Function<R, Set<Grant>> acls) {
        super(proxmox, section);
        this.type = type;
        this.acls = acls;
    }

    @Override
    protected List<Need> alsoNeeds(Act act, R holder, Look look) {
        return acls.apply(holder).stream()
                .<Need>map(grant -> grant.granting(proxmox).listed())
                .toList();
    }

    /** The grants follow the holder's own write, so the right to make them is asked about first. */
    @Override
    public Plan planCreate(Create<R> create) {
        return super.planCreate(create).needing(granting(Set.of(), create.declared()));
    }

    @Override
    public Plan planUpdate(Update<R> update) {
        return super.planUpdate(update).needing(granting(acls.apply(update.recorded()), update.declared()));
    }

    private List<Privilege> granting(Set<Grant> before, R declared) {
        return Sets.symmetricDifference(before, acls.apply(declared)).stream()
                .map(grant -> grant.granting(proxmox).askedBy(() -> "acls"))
                .toList();
    }

    @Override
    public List<Address> provides(R holder, boolean isNew) {
        return isNew ? List.of() : List.of(Privilege.ANYONES);
    }

    @Override
    public List<Effect> reviewAccess(Change<R> change) {
        return AccessReview.of(proxmox, change);
    }

    @Override
    protected R decode(JsonNode json, R known) {
        R live = super.decode(json, known);
        return acls.apply(known).isEmpty()
                ? live
                : Records.with(live, "acls", holder(known).grants(proxmox));
    }

    @Override
    protected void created(Create<R> create, Optional<JsonNode> reply) {
        change(holder(create.declared()), Set.of(), acls.apply(create.declared()));
    }

    @Override
    public void update(Update<R> update) {
        super.update(update);
        if (!acls.apply(update.recorded()).isEmpty()
                || !acls.apply(update.declared()).isEmpty()) {
            R live = read(update.ref()).orElseThrow(update::gone);
            change(holder(live), acls.apply(live), acls.apply(update.onto(live)));
        }
    }

    /** New grants come first, so that the holder is at no moment without a right that it keeps. */
    private void change(Holder holder, Set<Grant> live, Set<Grant> wanted) {
        wanted.stream()
                .filter(grant ->
                        live.stream().noneMatch(held -> held.isSameAs(grant) && held.propagate() == grant.propagate()))
                .forEach(grant -> holder.grant(proxmox, grant));
        live.stream()
                .filter(held -> wanted.stream().noneMatch(held::isSameAs))
                .forEach(held -> holder.revoke(proxmox, held));
    }

    private Holder holder(R record) {
        return new Holder(type, id(record));
    }

    @Override
    public boolean grantsAccess() {
        return true;
    }

    @Override
    public List<Address> covers(Ref<R> ref) {
        Holder holder = holder(identified(ref));
        return Stream.concat(
                        addresses(ref).stream(),
                        acls.apply(ref.known()).stream().map(grant -> holder.address(grant.path(), grant.roleId())))
                .toList();
    }

    /** A new grant is among the unmanaged objects already. */
    @Override
    public List<Addition> additions(Ref<R> live, List<Addition> members) {
        return members.stream()
                .filter(added -> !added.property().equals("acls"))
                .toList();
    }
}
