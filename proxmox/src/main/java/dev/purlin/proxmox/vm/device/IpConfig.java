package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The addresses that cloud-init gives one network card. */
public record IpConfig(
        @Doc("The IPv4 settings.") Optional<Ip> ipv4,
        @Doc("The IPv6 settings.") Optional<Ip> ipv6) {

    public record Ip(
            @Doc("The address with its prefix length, `dhcp`, or for IPv6 also `auto`.") @As(PropertyString.Part.class)
            Optional<String> address,

            @Doc("The default gateway.") @As(PropertyString.Part.class)
            Optional<String> gateway)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (!gateway.orElse("").isEmpty() && address.orElse("").isEmpty()) {
                problems.add("gateway", "needs an address; set one, or remove the gateway", "address");
            }
        }
    }

    static List<IpConfig> read(Config config, List<IpConfig> known) {
        var all = new ArrayList<IpConfig>();
        // Proxmox stores nothing for an empty entry.
        for (int i = 0; i < config.extent("ipconfig") || i < known.size(); i++) {
            Options card = config.options("ipconfig" + i);
            all.add(new IpConfig(
                    Defaults.unless(new Ip(card.text("ip"), card.text("gw"))),
                    Defaults.unless(new Ip(card.text("ip6"), card.text("gw6")))));
        }
        return all;
    }

    void write(Settings out, int position) {
        out.device("ipconfig" + position)
                .set("ip", ipv4.flatMap(Ip::address))
                .set("gw", ipv4.flatMap(Ip::gateway))
                .set("ip6", ipv6.flatMap(Ip::address))
                .set("gw6", ipv6.flatMap(Ip::gateway));
    }
}
