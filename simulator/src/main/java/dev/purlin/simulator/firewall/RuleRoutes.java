package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One list of rules: a file's own, or a security group's. */
record RuleRoutes(Scope scope, boolean inGroup) {
    private static final Schema RULE = Notation.schema("""
            type!:in|out|forward|group action!:name(2..20) enable:int(0..) pos:int(0..) macro:string(..128)
            iface:pve-iface(2..20) source:addresses(..512) dest:addresses(..512) sport:ports dport:ports
            proto:~[a-z0-9.-]*~ icmp-type log:level comment
            """ + Notation.DIGEST);
    private static final Schema POSITION = Schema.of("pos!:int(0..)");
    private static final List<String> IN_GROUP_LINE = List.of("type", "action", "enable", "iface", "comment");
    private static final List<String> MACROS = Json.split("""
            Amanda Auth BGP BitTorrent BitTorrent32 CVS Ceph Citrix DAAP DCC DHCPfwd DHCPv6 DNS Distcc FTP Finger GNUnet
            GRE Git HKP HTTP HTTPS ICPV2 ICQ IMAP IMAPS IPIP IPsec IPsecah IPsecnat IRC Jetdirect L2TP LDAP LDAPS MDNS
            MSNP MSSQL Mail Munin MySQL NNTP NNTPS NTP NeighborDiscovery OSPF OpenVPN PCA PMG POP3 POP3S PPtP Ping
            PostgreSQL Printer RDP RIP RNDC Razor Rdate Rsync SANE SMB SMBswat SMTP SMTPS SNMP SPAMD SPICEproxy SSH SVN
            SixXS Squid Submission Syslog TFTP Telnet Telnets Time Trcrt VNC VNCL Web Webcache Webmin Whois
            """);

    void register(Routes routes) {
        String list = inGroup ? "/groups/{group}" : "/rules";
        String item = list + "/{pos}";
        scope.read(routes, list).returns(this::shown);
        // The position is echoed from the path, so here it is text.
        scope.read(routes, item)
                .takes(POSITION)
                .returns(call -> shown(call).get(position(call)).put("pos", call.text("pos")));
        // A new rule goes to the top, whatever pos and digest say.
        scope.write(routes, "POST", list, RULE, call -> rules(call).add(0, edited(Json.object("enable", 0), call)));
        scope.write(
                routes,
                "PUT",
                item,
                RULE.optional().and(POSITION).and("moveto:int(0..) delete:pve-configid-list"),
                this::update);
        scope.write(
                routes,
                "DELETE",
                item,
                POSITION.and(Notation.DIGEST),
                call -> rules(call).remove(guarded(call)));
    }

    private List<ObjectNode> rules(Call call) {
        return inGroup ? SectionLists.GROUPS.section(scope, call).items : scope.file(call).rules;
    }

    private List<ObjectNode> shown(Call call) {
        List<ObjectNode> shown = Ruleset.withDigest(rules(call));
        IntStream.range(0, shown.size()).forEach(pos -> shown.get(pos).put("pos", pos));
        return shown;
    }

    private int position(Call call) {
        ApiError.failIf(call.number("pos", 0) >= rules(call).size(), "no rule at position " + call.text("pos"));
        return (int) call.number("pos", 0);
    }

    private int guarded(Call call) {
        call.checkDigest(Digest.of(rules(call)));
        return position(call);
    }

    private void update(Call call) {
        List<ObjectNode> rules = rules(call);
        int from = guarded(call);
        int before = (int) Math.min(call.number("moveto", from), rules.size());
        if (before == from) {
            rules.set(from, edited(rules.get(from).deepCopy(), call));
        } else {
            ObjectNode moved = rules.remove(from);
            rules.add(before > from ? before - 1 : before, moved);
        }
    }

    private ObjectNode edited(ObjectNode rule, Call call) {
        call.options("pos", "moveto").forEachEntry((key, value) -> {
            if (value.asText().matches("-?")) {
                rule.remove(key);
            } else {
                rule.set(key, value);
            }
        });
        for (String key : call.list("delete")) {
            refuseIf(!RULE.has(key), "delete", "no such property ('" + key + "')");
            refuseIf(key.matches("type|action"), "delete", "unable to delete required property '" + key + "'");
            rule.remove(key);
        }
        checkKind(rule);
        checkPorts(rule);
        Stream.of("source", "dest")
                .forEach(key -> checkReference(call, key, rule.path(key).asText()));
        return reread(rule);
    }

    private void checkKind(ObjectNode rule) {
        String type = rule.path("type").asText();
        String action = rule.path("action").asText();
        refuseIf(
                type.equals("forward") ? scope.isGuest() : type.equals("group") && inGroup,
                "type",
                "invalid rule type '" + type + "' for rule_env '" + (inGroup ? "group" : scope.environment) + "'");
        refuseIf(
                type.equals("forward") && action.equals("REJECT"),
                "action",
                "cannot define REJECT rules on forward chain");
        refuseIf(
                !type.equals("group") && !action.matches("ACCEPT|DROP|REJECT"),
                "action",
                "unknown action '" + action + "'");
        refuseIf(inGroup && rule.has("iface"), "type", "parameter -i not allowed for this rule type");
        refuseIf(
                scope.isGuest() && !rule.path("iface").asText("net0").matches("net\\d+"),
                "iface",
                "value does not match the regex pattern 'net\\d+'");
    }

    private static void checkPorts(ObjectNode rule) {
        String proto = rule.path("proto").asText();
        boolean icmp = proto.matches("icmp|icmpv6|ipv6-icmp|1|58");
        refuseIf(rule.has("icmp-type") && !icmp, "proto", "missing property - 'icmp-type' requires this property");
        Stream.of("dport", "sport").filter(rule::has).forEach(key -> {
            refuseIf(proto.isEmpty(), "proto", "missing property - '" + key + "' requires this property");
            refuseIf(
                    !proto.matches("tcp|udp|udplite|dccp|sctp|6|17|136|33|132") && !(icmp && key.equals("dport")),
                    key,
                    "protocol '" + proto + "' does not support ports");
        });
    }

    /** The sets that SDN makes are not modelled, so any name passes for one. */
    private void checkReference(Call call, String key, String value) {
        String name = value.replaceFirst("^\\+?(dc/|guest/)?", "");
        if (value.startsWith("+") && !value.startsWith("+sdn/")) {
            refuseIf(!scope.sees(call, file -> file.ipsets.containsKey(name)), key, "no such ipset '" + name + "'");
        } else if (value.matches(Notation.ALIAS)) {
            refuseIf(
                    !scope.sees(call, file -> file.aliases.containsKey(Ruleset.key(name))),
                    key,
                    "no such alias '" + value + "'");
        }
    }

    /** The rule as it comes back from its line in the file. */
    private static ObjectNode reread(ObjectNode rule) {
        if (rule.has("macro")) {
            String given = rule.path("macro").asText();
            rule.put(
                    "macro",
                    MACROS.stream()
                            .filter(given::equalsIgnoreCase)
                            .findFirst()
                            .orElseThrow(() -> ApiError.parameter("macro", "unknown macro '" + given + "'")));
        }
        rule.put("enable", Math.min(rule.path("enable").asInt(1), 1));
        String comment = Ruleset.comment(rule.path("comment").asText());
        rule.remove("comment");
        rule.setAll(Json.object("comment", comment));
        return rule.path("type").asText().equals("group") ? rule.retain(IN_GROUP_LINE) : rule;
    }

    private static void refuseIf(boolean condition, String parameter, String text) {
        if (condition) {
            throw ApiError.parameter(parameter, text);
        }
    }
}
