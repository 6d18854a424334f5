package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The lifecycle of a firewall's options, which exist for as long as their cluster, node or guest does. */
final class Options<R extends Record> extends Scoped<R> {
    private static final String PART = "options";

    private final Class<R> record;
    private final Predicate<Scope> owners;
    private final Function<String, Optional<Scope>> parser;

    private Options(
            Proxmox proxmox, Class<R> record, Predicate<Scope> owners, Function<String, Optional<Scope>> parser) {
        super(proxmox);
        this.record = record;
        this.owners = owners;
        this.parser = parser;
    }

    static Options<ClusterOptions> ofCluster(Proxmox proxmox) {
        return new Options<>(proxmox, ClusterOptions.class, Scope.CLUSTER::equals, id -> Optional.of(Scope.CLUSTER));
    }

    static Options<NodeOptions> ofNodes(Proxmox proxmox) {
        return new Options<>(proxmox, NodeOptions.class, Scope::isNode, id -> Scope.parse("node/" + id));
    }

    static Options<GuestOptions> ofGuests(Proxmox proxmox) {
        return new Options<>(proxmox, GuestOptions.class, Scope::isGuest, Scope::parse);
    }

    @Override
    public Plan planCreate(Create<R> create) {
        R declared = create.declared();
        Scope scope = scope(declared);
        if (!scope.isKnown()) {
            return Plan.of();
        }
        JsonNode json = options(scope).get();
        Params changes = Codec.changes(json, scope.decode(json, record), declared);
        List<String> overwritten = Sets.union(changes.names(), changes.unsetNames()).stream()
                .filter(json::has)
                .toList();
        if (!overwritten.isEmpty()) {
            create.meets(Existing.takenOver(
                    "overwriting firewall options that " + scope + " has already: " + Words.some(overwritten)));
        }
        // Defaults are written too, since Proxmox's description and its code disagree about some of its own.
        return Plan.of(writing(scope, changes.and(Codec.encode(declared)), json)
                        .needing(List.of(scope.existing(proxmox, create))))
                .onSuccess(() -> create.exists(id(scope)));
    }

    private Step writing(Scope scope, Params changes, JsonNode read) {
        return Step.of(
                "setting the firewall options of " + scope, () -> options(scope).put(changes.guardedBy(read)));
    }

    @Override
    Optional<R> find(Scope scope, R known) {
        return Optional.of(scope.decode(options(scope).get(), record));
    }

    @Override
    Plan planUpdate(Update<R> update, Scope scope) {
        JsonNode json = options(scope).get();
        Params changes = Codec.changes(json, scope.decode(json, record), update);
        return changes.isEmpty() ? Plan.of() : Plan.of(writing(scope, changes, json));
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(scope(ref.known()).address(PART));
    }

    @Override
    public Plan planDelete(Delete<R> delete) {
        return Plan.of(Step.of("letting go of the firewall options", () -> release(delete.ref())));
    }

    /** A node's defaults leave its firewall on, whereas those of the cluster and of guests would turn theirs off. */
    private void release(Ref<R> ref) {
        Scope scope = scope(ref.known());
        if (!scope.isNode()) {
            Operation.info(scope + " keeps its firewall options as last written; Pulumi just stops managing them");
            return;
        }

        JsonNode json = options(scope).get();
        Params reset = Params.none();
        Codec.encode(ref.known()).names().stream().filter(json::has).forEach(reset::unset);
        if (!reset.isEmpty()) {
            options(scope).put(reset.guardedBy(json));
        }
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        Scope scope = parser.apply(given.id())
                .filter(owners)
                .orElseThrow(() -> new ProviderException("the ID must look like "
                        + String.join(
                                " or ", record.getAnnotation(ImportId.class).value())));
        return scope.into(given).withId(id(scope));
    }

    /** Options that were never set have nothing but their digest. */
    @Override
    public List<Listed> list() {
        return Scope.all(proxmox)
                .filter(owners)
                .filter(scope -> options(scope).get().size() > 1)
                .map(scope -> new Listed(scope.isGuest() ? scope.importId() : id(scope), scope.label()))
                .toList();
    }

    private static String id(Scope scope) {
        return scope.isGuest() ? scope.hashedId(PART, PART) : scope.isNode() ? scope.node() : "cluster-firewall";
    }

    private Endpoint options(Scope scope) {
        return scope.at(proxmox, PART);
    }
}
