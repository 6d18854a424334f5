package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Backing;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cloud-init drive and what goes on it. */
public record CloudInit(
        @Doc("The storage of the drive.") @Default("local-lvm") @As(PropertyString.Part.class) @Shared
        String datastoreId,

        @Doc("The drive's slot; by default where it is, or else `ide2` or another free IDE slot.")
        @Named("interface")
        @Computed(optional = true)
        @As(Forms.CdSlot.class)
        Optional<String> slot,

        @Doc(Disk.FORMAT) @Computed(optional = true) @OneOf({"raw", "qcow2", "vmdk"})
        Optional<String> fileFormat,

        @Doc("The guest's resolver; by default the host's.") @Shared
        Optional<Dns> dns,

        @Doc("The addresses of each network card, in the cards' order.") @Shared
        List<IpConfig> ipConfigs,

        @Doc("The first user.") @Shared Optional<UserAccount> userAccount,

        @Doc("A snippet to use as the user data.") @Shared @As(Forms.FileId.class)
        Optional<String> userDataFileId,

        @Doc("A snippet to use as the vendor data.") @Shared @As(Forms.FileId.class)
        Optional<String> vendorDataFileId,

        @Doc("A snippet to use as the network data.") @Shared @As(Forms.FileId.class)
        Optional<String> networkDataFileId,

        @Doc("A snippet to use as the metadata.") @Shared @As(Forms.FileId.class)
        Optional<String> metaDataFileId,

        @Doc("The drive's layout; by default it follows the operating system.")
        @Shared
        @OneOf({"nocloud", "configdrive2", "opennebula"})
        Optional<String> type,

        @Doc("Upgrades the guest's packages at first boot, as Proxmox does by default.")
        @Computed(optional = true)
        @Exact
        @Shared
        Optional<Boolean> upgrade) {

    /** {@code server} is what the 5.x SDKs send instead of {@code servers}. */
    public record Dns(
            @Doc("The search domain.") @Shared Optional<String> domain,

            @Doc("The addresses of the name servers.") @Shared
            List<String> servers,

            @Unlisted Optional<String> server) {

        static Optional<Dns> read(Config config, Optional<Dns> known) {
            boolean single = known.flatMap(Dns::single).isPresent();
            return Defaults.unless(new Dns(
                    config.text("searchdomain"),
                    single ? List.of() : config.list("nameserver"),
                    config.text("nameserver").filter(text -> single)));
        }

        void write(Settings out) {
            out.set("searchdomain", domain)
                    .set("nameserver", single().orElse(String.join(" ", Loose.list(String.join(" ", servers)))));
        }

        private Optional<String> single() {
            return server.filter(text -> !text.isEmpty());
        }
    }

    public static Optional<CloudInit> read(Config config, Optional<CloudInit> known) {
        Options snippets = config.options("cicustom");
        return config.cloudInitDrive()
                .map(drive -> new CloudInit(
                        drive.storage(),
                        Optional.of(drive.slot()),
                        Optional.of(drive.format()),
                        Dns.read(config, known.flatMap(CloudInit::dns)),
                        IpConfig.read(config, known.map(CloudInit::ipConfigs).orElse(List.of())),
                        UserAccount.read(config, known.flatMap(CloudInit::userAccount)),
                        snippets.text("user"),
                        snippets.text("vendor"),
                        snippets.text("network"),
                        snippets.text("meta"),
                        config.text("citype"),
                        Optional.of(config.flag("ciupgrade", true))));
    }

    public void write(Settings out) {
        out.drive(
                slot.filter(name -> !name.isEmpty()).orElseGet(() -> usualSlot(out)),
                Backing.on(Drive.Kind.CLOUD_INIT, "initialization", datastoreId, fileFormat));
        dns.ifPresent(resolver -> resolver.write(out));
        IntStream.range(0, ipConfigs.size()).forEach(i -> ipConfigs.get(i).write(out, i));
        userAccount.ifPresent(user -> user.write(out));
        out.device("cicustom")
                .set("user", userDataFileId)
                .set("vendor", vendorDataFileId)
                .set("network", networkDataFileId)
                .set("meta", metaDataFileId);
        out.set("citype", type).offer("ciupgrade", upgrade);
    }

    private static String usualSlot(Settings out) {
        return out.live()
                .cloudInitDrive()
                .map(Drive::slot)
                .or(() -> Stream.of("ide2", "ide0", "ide1", "ide3")
                        .filter(out::isFree)
                        .findFirst())
                .orElse("ide2");
    }
}
