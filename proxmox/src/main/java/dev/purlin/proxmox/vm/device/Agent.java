package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** The QEMU guest agent. */
public record Agent(
        @Doc("Whether the guest runs the agent, which reports its addresses and shuts it down.")
        @Default("false")
        @Shared
        boolean enabled,

        @Doc("How long to wait for the agent to report an address.") @Kept @Default("15m") @As(GoDuration.class)
        String timeout,

        @Doc("Trims the guest's file systems after a disk was moved or the VM migrated.") @Default("false") @Shared
        boolean trim,

        @Doc("The channel to the agent.") @Default("virtio") @OneOf({"virtio", "isa"}) @Shared
        String type,

        @Doc("Which addresses to wait for; by default any global one.") @Kept
        Optional<WaitForIp> waitForIp) {

    public record WaitForIp(
            @Doc("Never asks the agent for addresses.") @Default("false")
            boolean disabled,

            @Doc("Waits for a global IPv4 address.") @Default("false")
            boolean ipv4,

            @Doc("Waits for a global IPv6 address.") @Default("false")
            boolean ipv6) {}

    public static Agent read(Config config, Agent known) {
        Options agent = config.options("agent");
        return new Agent(
                agent.flag("enabled", false),
                known.timeout,
                agent.flag("fstrim_cloned_disks", false),
                agent.text("type", "virtio"),
                known.waitForIp);
    }

    public void write(Settings out) {
        if (enabled || trim || type.equals("isa") || out.live().has("agent")) {
            out.device("agent")
                    .set("enabled", enabled)
                    .set("fstrim_cloned_disks", trim, false)
                    .set("type", type, "virtio");
        }
    }

    public boolean isAskedForAddresses() {
        return enabled && waitForIp.filter(WaitForIp::disabled).isEmpty();
    }
}
