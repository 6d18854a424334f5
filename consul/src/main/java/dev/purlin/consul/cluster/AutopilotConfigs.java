package dev.purlin.consul.cluster;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

final class AutopilotConfigs implements PlainLifecycle<AutopilotConfig> {
    private static final String PATH = "operator/autopilot/configuration";
    private static final AutopilotConfig DEFAULTS = Records.bind(AutopilotConfig.class, Value.empty());

    private final Consul consul;

    AutopilotConfigs(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(AutopilotConfig declared) {
        AutopilotConfig live = Codec.decode(consul.in(declared).at(PATH).get(), AutopilotConfig.class);
        return same(live, DEFAULTS) || same(live, declared)
                ? Optional.empty()
                : Optional.of(Existing.takenOver("overwriting Autopilot settings that are not Consul's defaults"));
    }

    @Override
    public String create(Create<AutopilotConfig> create) {
        AutopilotConfig declared = create.declared();
        Consul scoped = consul.in(declared);
        String id = AutopilotConfig.ID_PREFIX + scoped.datacenter();
        write(scoped, live -> declared);
        return id;
    }

    @Override
    public Optional<AutopilotConfig> read(Ref<AutopilotConfig> ref) {
        return Optional.of(Codec.decode(consul.in(ref).at(PATH).get(), AutopilotConfig.class));
    }

    @Override
    public void update(Update<AutopilotConfig> update) {
        write(consul.in(update.ref()), update::onto);
    }

    @Override
    public List<Need> needs(Act act, AutopilotConfig config, Look look) {
        return new Demands(consul, act, config).on("operator").all();
    }

    @Override
    public List<Address> addresses(Ref<AutopilotConfig> ref) {
        return List.of();
    }

    @Override
    public void delete(Ref<AutopilotConfig> ref) {
        // A datacenter always has these settings, and changing them unasked could evict its servers.
    }

    @Override
    public Ref<AutopilotConfig> locate(Ref<AutopilotConfig> given) {
        String datacenter = given.id().replaceFirst("^" + AutopilotConfig.ID_PREFIX, "");
        Ref<AutopilotConfig> located = given.withId(AutopilotConfig.ID_PREFIX + datacenter);
        return datacenter.equals(consul.in(given).datacenter()) ? located : located.with("datacenter", datacenter);
    }

    @Override
    public List<Listed> list() {
        return same(Codec.decode(consul.at(PATH).get(), AutopilotConfig.class), DEFAULTS)
                ? List.of()
                : List.of(new Listed(consul.datacenter(), "autopilot"));
    }

    private static void write(Consul scoped, UnaryOperator<AutopilotConfig> change) {
        JsonNode live = scoped.at(PATH).get();
        JsonNode body = Codec.encodeOnto(live, change.apply(Codec.decode(live, AutopilotConfig.class)));
        scoped.at(PATH).checkAndSet(live.path("ModifyIndex").asLong(), body, "Autopilot's configuration");
    }

    private static boolean same(AutopilotConfig live, AutopilotConfig other) {
        return Meaning.same(
                Shape.of(AutopilotConfig.class).type(),
                Records.toValue(live),
                Records.toValue(other).with("datacenter", NULL));
    }
}
