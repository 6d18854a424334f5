package dev.purlin.proxmox;

import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Lineage;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.rpc.PluginMain;
import dev.purlin.kit.text.Redactor;
import dev.purlin.proxmox.access.AccessFamily;
import dev.purlin.proxmox.acme.AcmeFamily;
import dev.purlin.proxmox.apt.AptFamily;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxSettings;
import dev.purlin.proxmox.cluster.ClusterFamily;
import dev.purlin.proxmox.container.ContainerFamily;
import dev.purlin.proxmox.file.FileFamily;
import dev.purlin.proxmox.firewall.FirewallFamily;
import dev.purlin.proxmox.ha.HaFamily;
import dev.purlin.proxmox.hardware.HardwareFamily;
import dev.purlin.proxmox.jobs.JobFamily;
import dev.purlin.proxmox.network.NetworkFamily;
import dev.purlin.proxmox.node.NodeFamily;
import dev.purlin.proxmox.realm.RealmFamily;
import dev.purlin.proxmox.sdn.SdnFamily;
import dev.purlin.proxmox.snapshot.SnapshotFamily;
import dev.purlin.proxmox.storage.StorageFamily;
import dev.purlin.proxmox.vm.VmFamily;
import dev.purlin.proxmox.volume.VolumeFamily;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The {@code proxmoxve} plugin. */
public final class ProxmoxProvider implements Provider<ProxmoxSettings, Proxmox> {
    public static void main(String[] arguments) throws IOException, InterruptedException {
        PluginMain.run(new ProxmoxProvider(), arguments);
    }

    @Override
    public Info info() {
        return new Info("proxmoxve", "Proxmox VE", "8.6.0", "Manages Proxmox Virtual Environment through its API.");
    }

    @Override
    public Optional<Lineage> lineage() {
        return Optional.of(Predecessor.lineage());
    }

    @Override
    public Class<ProxmoxSettings> settings() {
        return ProxmoxSettings.class;
    }

    @Override
    public Proxmox connect(ProxmoxSettings settings, Environment environment, Redactor redactor) {
        return new Proxmox(settings, environment, redactor);
    }

    @Override
    public String cluster(Proxmox proxmox) {
        return proxmox.cluster();
    }

    @Override
    public void register(Registry<Proxmox> registry) {
        registry.spellWith(Tokens.load()::spellings);
        NodeFamily.register(registry);
        AccessFamily.register(registry);
        VmFamily.register(registry);
        ContainerFamily.register(registry);
        SnapshotFamily.register(registry);
        VolumeFamily.register(registry);
        FileFamily.register(registry);
        NetworkFamily.register(registry);
        FirewallFamily.register(registry);
        SdnFamily.register(registry);
        StorageFamily.register(registry);
        HaFamily.register(registry);
        RealmFamily.register(registry);
        JobFamily.register(registry);
        AcmeFamily.register(registry);
        AptFamily.register(registry);
        HardwareFamily.register(registry);
        ClusterFamily.register(registry);
    }

    @Override
    public List<String> blindSpots(Proxmox proxmox) {
        return BlindSpots.of(proxmox);
    }
}
