package dev.purlin.proxmox.container;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.format.IpAddress;
import dev.purlin.proxmox.format.Unescaped;
import dev.purlin.proxmox.guest.DnsName;
import dev.purlin.proxmox.guest.SshKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record Initialization(
        @Doc("The host name; by default `CT` and the ID.") @Computed(optional = true) @As(DnsName.class) @Shared
        Optional<String> hostname,

        @Doc("The command to run as init, with its arguments.") @Shared @As(Unescaped.class)
        Optional<String> entrypoint,

        @Doc("Name resolution; by default the node's.") @Shared
        Optional<Dns> dns,

        @Doc("The addresses of each network interface, in order.") @Shared
        List<IpConfig> ipConfigs,

        @Doc("Root's credentials. They are set once, when the system is unpacked.") @CreateOnly
        Optional<UserAccount> userAccount) {

    record Dns(
            @Doc("The search domain.") @Shared Optional<String> domain,

            @Doc("One name server.") @Obsolete("Use `servers`.")
            Optional<String> server,

            @Doc("The name servers.") List<String> servers) {

        private String nameservers() {
            return String.join(" ", Loose.list(servers.isEmpty() ? server.orElse("") : String.join(" ", servers)));
        }

        private String domains() {
            return String.join(" ", Loose.list(domain.orElse("")));
        }

        private Dns observe(Config config) {
            var live = new Dns(
                    config.text("searchdomain"),
                    Optional.empty(),
                    Loose.list(config.json().path("nameserver")));
            Dns spelled = live.nameservers().equals(nameservers()) ? this : live;
            return new Dns(live.domains().equals(domains()) ? domain : live.domain, spelled.server, spelled.servers);
        }
    }

    record IpConfig(
            @Doc("The IPv4 settings.") Optional<Ip> ipv4,
            @Doc("The IPv6 settings.") Optional<Ip> ipv6) {
        static final IpConfig NONE = new IpConfig(Optional.empty(), Optional.empty());

        private static IpConfig read(PropertyString net) {
            return new IpConfig(Ip.read(net, ""), Ip.read(net, "6"));
        }

        PropertyString write(PropertyString net) {
            return net.set("ip", ipv4.flatMap(Ip::address))
                    .set("gw", ipv4.flatMap(Ip::gateway))
                    .set("ip6", ipv6.flatMap(Ip::address))
                    .set("gw6", ipv6.flatMap(Ip::gateway));
        }
    }

    record Ip(
            @Doc("An address with its prefix length, `dhcp` or `manual`; for IPv6 also `auto`.")
            Optional<String> address,

            @Doc("The default gateway.") @As(IpAddress.class)
            Optional<String> gateway)
            implements Checked {

        @Override
        public void check(Problems problems) {
            if (!address.orElse("").matches("|dhcp|manual|auto|[\\p{XDigit}.:]+/\\d{1,3}")) {
                problems.add(
                        "address",
                        "must be dhcp, manual, auto or an address with its prefix length, as in 192.0.2.5/24");
            }
        }

        private static Optional<Ip> read(PropertyString net, String suffix) {
            return Optional.of(new Ip(net.get("ip" + suffix), net.get("gw" + suffix)))
                    .filter(ip -> ip.address.isPresent() || ip.gateway.isPresent());
        }
    }

    record UserAccount(
            @Doc("Public SSH keys.") @As(SshKeys.class) List<String> keys,

            @Doc("The password, of five characters or more.") @Secret
            Optional<String> password) {

        Params params() {
            return Params.of("password", password.filter(text -> !text.isEmpty()))
                    .set(
                            "ssh-public-keys",
                            SshKeys.lines(keys).stream().reduce((first, second) -> first + "\n" + second));
        }
    }

    /** Interfaces without addresses are listed only as far as this record lists them, or a later one has some. */
    Initialization observe(Config config, List<String> netKeys) {
        var live = new ArrayList<>(
                netKeys.stream().map(config::options).map(IpConfig::read).toList());
        while (live.size() > ipConfigs.size() && live.get(live.size() - 1).equals(IpConfig.NONE)) {
            live.remove(live.size() - 1);
        }
        // The name that Proxmox makes up is nothing for an import to declare.
        Optional<String> name =
                config.text("hostname").filter(text -> hostname.isPresent() || !text.equals("CT" + config.id()));
        return new Initialization(
                name,
                config.text("entrypoint").map(Unescaped::ungarbled),
                Optional.of(Config.orDefaults(dns, Dns.class).observe(config)),
                live,
                userAccount);
    }

    void write(Map<String, String> options) {
        options.put("hostname", hostname.orElse(""));
        options.put("entrypoint", Unescaped.stored(entrypoint.orElse("").strip()));
        options.put("searchdomain", dns.map(Dns::domains).orElse(""));
        options.put("nameserver", dns.map(Dns::nameservers).orElse(""));
    }
}
