package dev.purlin.consul.acl;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Change;
import dev.purlin.kit.Create;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * The lifecycle of one link in a parent's list. Its record has two properties: the parent's key, then the target. Links
 * are not listed, since importing the parent brings them along.
 */
public final class Attachments<R extends Record> implements PlainLifecycle<R> {
    private record Link(String parent, String target) {
        String id() {
            return parent + ":" + target;
        }
    }

    private final Consul consul;
    private final Kind kind;
    private final Store parents;
    private final Links links;
    private final BiFunction<String, String, R> record;

    public Attachments(Consul consul, Kind parent, Links links, BiFunction<String, String, R> record) {
        this.consul = consul;
        this.kind = parent;
        this.parents = new Store(consul, parent);
        this.links = links;
        this.record = record;
    }

    @Override
    public void review(Optional<R> recorded, R declared, Problems problems) {
        parents.requireSupport();
    }

    @Override
    public Plan planCreate(Create<R> create) {
        Link link = linkOf(create.declared());
        if (create.problems().isKnown("") && isAttached(link) && !followedARename(link, create)) {
            create.meets(Existing.refused(
                    "the " + links.target().noun() + " " + link.target() + " is already attached to this "
                            + kind.noun(),
                    "import " + link.id() + " to manage that link"));
        }
        return PlainLifecycle.super.planCreate(create);
    }

    /** A link follows its target's new name, so the attachment that replaces the old one finds it made. */
    private boolean followedARename(Link link, Create<R> create) {
        return create.predecessor()
                .map(old -> parse(old.id()))
                .filter(old -> old.parent().equals(link.parent()) && !isAttached(old))
                .isPresent();
    }

    @Override
    public String create(Create<R> create) {
        Link link = linkOf(create.declared());
        String id = link.id();

        try {
            attach(link);
        } catch (ProviderException e) {
            if (mayBeAttached(link)) {
                create.exists(id);
            }
            throw e;
        }
        create.exists(id);
        parents.awaitReplica(link.parent());
        return id;
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        return Optional.of(parse(ref.id()))
                .filter(link -> parents.recall(link.parent(), ref.id())
                        .filter(live -> links.has(live, link.target()))
                        .isPresent())
                .map(link -> record.apply(link.parent(), link.target()));
    }

    /** Every change replaces an attachment, so this only finishes a create that failed half-way. */
    @Override
    public void update(Update<R> update) {
        attach(parse(update.ref().id()));
    }

    @Override
    public List<Need> needs(Act act, R attachment, Look look) {
        List<String> properties = Shape.of(attachment.getClass()).fields().stream()
                .map(Field::name)
                .toList();
        Link link = linkOf(attachment);
        Demands demands = new Demands(consul, act, attachment).on("acl");
        return (kind.needs().isEmpty() ? demands : demands.atMost("operator", "", false, true))
                .writing(() -> List.of(
                        parents.existence(properties.get(0), link.parent()),
                        new Store(consul, links.target()).existence(properties.get(1), link.target())))
                .all();
    }

    @Override
    public List<Address> provides(R attachment, boolean isNew) {
        return List.of(Demands.RIGHTS);
    }

    @Override
    public List<Effect> reviewAccess(Change<R> change) {
        return AccessReview.of(consul, change);
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(links.address(
                kind, linkOf(ref.known()).parent(), linkOf(ref.known()).target()));
    }

    @Override
    public void delete(Ref<R> ref) {
        Link link = parse(ref.id());
        parents.editLink(
                link.parent(),
                live -> links.has(live, link.target())
                        ? Optional.of(links.remove(live, link.target()))
                        : Optional.empty());
        parents.awaitReplica(link.parent());
    }

    private void attach(Link link) {
        boolean found = parents.editLink(
                link.parent(),
                live -> links.has(live, link.target())
                        ? Optional.empty()
                        : Optional.of(links.add(consul, live, link.target())));
        if (!found) {
            throw kind.missing(link.parent());
        }
    }

    private boolean isAttached(Link link) {
        return parents.find(link.parent())
                .filter(live -> links.has(live, link.target()))
                .isPresent();
    }

    /** A write may have landed before its failure. If it has not, the update that follows makes the link. */
    private boolean mayBeAttached(Link link) {
        try {
            return isAttached(link);
        } catch (ProviderException unknown) {
            return true;
        }
    }

    private Link parse(String id) {
        String[] parts = id.split(":", 2);
        if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
            throw new ProviderException(
                    "the ID must be <" + kind.noun() + ">:<" + links.target().noun() + ">, not " + id);
        }
        return new Link(parts[0], parts[1]);
    }

    private static Link linkOf(Record attachment) {
        List<Value> parts = List.copyOf(Records.toValue(attachment).fields().values());
        return new Link(parts.get(0).text(), parts.get(1).text());
    }
}
