package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Ref;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;
import java.util.Optional;

/** Zones of one kind. Their values come from the edited view, which alone has a digest, and their state from the pending one. */
final class Zones<R extends Record> extends Sections<R> {
    static final String PATH = "cluster/sdn/zones";

    @Doc("Reads an SDN zone of this kind, with its edits that are not yet applied.")
    record Get(@Doc("The zone's name.") String id) {}

    Zones(Proxmox proxmox, Class<R> record, String type) {
        super(
                proxmox,
                Section.of(record, "SDN zone", PATH, Section.Trait.DIGEST).typed(type));
    }

    R get(Get query, Class<R> record) {
        return withState(section.get(proxmox, query, record));
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        return super.read(ref).map(this::withState);
    }

    @Override
    public boolean collides(R recorded, R declared) {
        return recorded instanceof EvpnZone old
                && declared instanceof EvpnZone next
                && old.vrfVxlan() == next.vrfVxlan();
    }

    private R withState(R zone) {
        return withState(
                zone, item(zone).with("pending", true).get().path("state").asText(""));
    }

    static <T extends Record> T withState(T zone, String state) {
        return Records.with(Records.with(zone, "state", state), "pending", !state.isEmpty());
    }
}
