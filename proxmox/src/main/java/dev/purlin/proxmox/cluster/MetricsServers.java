package dev.purlin.proxmox.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;

/** The sections of {@code status.cfg}. An update could carry a digest, but no read gives one. */
final class MetricsServers extends Sections<MetricsServer> {
    static final Section<MetricsServer> SECTION =
            Section.of(MetricsServer.class, "metrics server", "cluster/metrics/server", Section.Trait.CREATED_AT_NAME);

    MetricsServers(Proxmox proxmox) {
        super(proxmox, SECTION);
    }

    @Override
    protected Params creating(MetricsServer declared) {
        return super.creating(declared).set("token", declared.influx().token());
    }

    @Override
    protected Params updating(JsonNode json, MetricsServer live, Update<MetricsServer> update) {
        MetricsServer wanted = update.onto(live);
        Params changes = Codec.changes(json, live, wanted);
        MetricsServer.Influx before = update.recorded().influx();
        MetricsServer.Influx after = wanted.influx();
        boolean resend = update.resumes() || !after.influxTokenWoVersion().equals(before.influxTokenWoVersion());
        if (after.token().equals(before.token()) && !(resend && after.token().isPresent())) {
            return changes;
        }
        changes.set("server", wanted.target().server())
                .set("port", wanted.target().port());
        return after.token().isPresent() ? changes.set("token", after.token()) : changes.unset("token");
    }

    /** Proxmox's refusal to delete a missing server does not say that it is missing, as after a lost reply. */
    @Override
    public void delete(Ref<MetricsServer> ref) {
        try {
            super.delete(ref);
        } catch (ProxmoxException e) {
            if (!e.is(ProxmoxException.Kind.REJECTED) || fetch(identified(ref)).isPresent()) {
                throw e;
            }
        }
    }
}
