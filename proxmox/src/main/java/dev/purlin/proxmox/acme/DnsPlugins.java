package dev.purlin.proxmox.acme;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;
import java.util.Map;

/** Proxmox has one {@code data} parameter, which a program gives as either {@code data} or {@code dataWo}. */
final class DnsPlugins extends Sections<DnsPlugin> {
    /** The file also holds the built-in plugin of type {@code standalone}. */
    static final Section<DnsPlugin> ANY_TYPE =
            Section.of(DnsPlugin.class, "ACME plugin", "cluster/acme/plugins", Section.Trait.DIGEST);

    DnsPlugins(Proxmox proxmox) {
        super(proxmox, ANY_TYPE.typed("dns"));
    }

    @Override
    protected Params creating(DnsPlugin declared) {
        return super.creating(declared).and(writeOnlyData(declared));
    }

    @Override
    protected DnsPlugin decode(JsonNode json, DnsPlugin known) {
        DnsPlugin live = Records.with(super.decode(json, known), "digest", Loose.text(json.path("digest")));
        return known.dataWo().isEmpty() ? live : Records.with(live, "data", Map.of());
    }

    @Override
    protected Params updating(JsonNode json, DnsPlugin live, Update<DnsPlugin> update) {
        DnsPlugin before = update.recorded();
        // The digest moves whenever any plugin changes, which is no outside edit to this one.
        DnsPlugin seen = Records.with(decode(json, before), "digest", before.digest());
        DnsPlugin wanted = update.onto(seen);
        Params changes = Codec.changes(json, seen, wanted);
        if (wanted.dataWo().isEmpty()) {
            return before.dataWo().isEmpty() || !wanted.data().isEmpty() ? changes : changes.unset("data");
        }
        boolean sent = !update.resumes()
                && wanted.dataWo().equals(before.dataWo())
                && wanted.dataWoVersion().equals(before.dataWoVersion());
        return sent ? changes : changes.and(writeOnlyData(wanted));
    }

    private static Params writeOnlyData(DnsPlugin plugin) {
        return plugin.dataWo().isEmpty()
                ? Params.none()
                : Params.of("data", new PluginData().toWire(Records.toValue(plugin.dataWo())));
    }
}
