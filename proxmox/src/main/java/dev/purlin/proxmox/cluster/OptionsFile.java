package dev.purlin.proxmox.cluster;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The options in {@code datacenter.cfg}, which exist before the resource and after it. The state notes in
 * {@code written} which of them the program declared, so that a delete unsets no others.
 */
final class OptionsFile implements PlainLifecycle<ClusterOptions> {
    private static final String ID = "cluster";
    private static final Shape SHAPE = Shape.of(ClusterOptions.class);

    private final Proxmox proxmox;
    private final Endpoint options;

    OptionsFile(Proxmox proxmox) {
        this.proxmox = proxmox;
        this.options = proxmox.at("cluster/options");
    }

    @Override
    public void review(Optional<ClusterOptions> recorded, ClusterOptions declared, Problems problems) {
        Codec.check(declared, problems);
    }

    @Override
    public Optional<Existing> existing(ClusterOptions declared) {
        ClusterOptions live = Codec.decode(fetch(), ClusterOptions.class);
        List<String> replaced = setIn(declared)
                .filter(field -> !Meaning.isUnset(field, of(live, field))
                        && !Meaning.same(field, of(live, field), of(declared, field)))
                .map(Field::name)
                .toList();
        return replaced.isEmpty()
                ? Optional.empty()
                : Optional.of(Existing.takenOver("replacing the cluster's present " + Words.some(replaced)));
    }

    @Override
    public String create(Create<ClusterOptions> create) {
        ClusterOptions declared = create.declared();
        create.reached(noting(change(create::over), declared));
        return ID;
    }

    @Override
    public Optional<ClusterOptions> read(Ref<ClusterOptions> ref) {
        return Optional.of(Records.with(
                Codec.decode(fetch(), ClusterOptions.class),
                "written",
                ref.known().written()));
    }

    @Override
    public void update(Update<ClusterOptions> update) {
        update.reached(noting(change(update::onto), update.given()));
    }

    @Override
    public List<Need> needs(Act act, ClusterOptions options, Look look) {
        return Demands.at("cluster/options", proxmox, act, options);
    }

    @Override
    public List<Address> addresses(Ref<ClusterOptions> ref) {
        return List.of(Address.of("options", ID));
    }

    @Override
    public void delete(Ref<ClusterOptions> ref) {
        Set<String> written = ref.known().written();
        if (written.isEmpty()) {
            Operation.info("the cluster keeps its options, since this resource has written none");
            return;
        }
        change(live -> {
            Value rest = Records.toValue(live);
            for (String name : written) {
                rest = rest.with(name, NULL);
            }
            return Records.bind(ClusterOptions.class, rest);
        });
    }

    @Override
    public Ref<ClusterOptions> locate(Ref<ClusterOptions> given) {
        return given.withId(ID);
    }

    @Override
    public List<Listed> list() {
        return List.of(new Listed(ID, ID));
    }

    /** The call takes no digest, so only this provider's own writes can be kept apart. */
    private ClusterOptions change(UnaryOperator<ClusterOptions> edit) {
        return proxmox.turns().take("cluster options", () -> {
            JsonNode json = fetch();
            ClusterOptions live = Codec.decode(json, ClusterOptions.class);
            ClusterOptions wanted = edit.apply(live);
            Params changes = Codec.changes(json, live, wanted.completed());
            if (!changes.isEmpty()) {
                options.put(changes);
            }
            return wanted;
        });
    }

    private static ClusterOptions noting(ClusterOptions state, ClusterOptions given) {
        return Records.with(state, "written", setIn(given).map(Field::name).toList());
    }

    private static Stream<Field> setIn(ClusterOptions options) {
        return SHAPE.fields().stream().filter(field -> field.isInput() && !Meaning.isUnset(field, of(options, field)));
    }

    private static Value of(ClusterOptions options, Field field) {
        return Records.toValue(options).get(field.name());
    }

    /** Without the privilege Proxmox answers with part of the options, which must not pass for all of them. */
    private JsonNode fetch() {
        JsonNode json = options.get();
        if (!json.has("description")) {
            throw new ProviderException("Proxmox VE hides the cluster's options; grant Sys.Audit on / to the user,"
                    + " and to the token too if it has separate privileges");
        }
        return json;
    }

    /** Every cluster has them. */
    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return List.of();
    }
}
