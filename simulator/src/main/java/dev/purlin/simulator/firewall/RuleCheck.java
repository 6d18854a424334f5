package dev.purlin.simulator.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Proxmox's check of a rule. A write fails with the first fault; a read shows them all with the rule. */
final class RuleCheck {
    private static final String MIXED = "detected mixed ipv4/ipv6 addresses in rule";

    private final Map<String, String> faults = new LinkedHashMap<>();
    private final Scope scope;
    private final Call call;
    private final JsonNode rule;
    private int ipVersion;
    private boolean mixedByAlias;

    RuleCheck(Scope scope, boolean inGroup, Call call, JsonNode rule) {
        this.scope = scope;
        this.call = call;
        this.rule = rule;
        checkKind(inGroup);
        Optional<Macro> macro = Macro.find(text("macro"));
        faultIf(rule.has("macro") && macro.isEmpty(), "macro", "unknown macro '" + text("macro") + "'");
        checkPorts();
        checkAddresses("source");
        checkAddresses("dest");
        if (faults.isEmpty()) {
            macro.ifPresent(found -> faults.putAll(found.conflicts(rule, ipVersion == 6)));
        }
    }

    void refuseIfFaulty() {
        ApiError.failIf(mixedByAlias, MIXED);
        faults.entrySet().stream().findFirst().ifPresent(fault -> {
            throw ApiError.parameter(fault.getKey(), fault.getValue());
        });
    }

    /** What a read adds to the rule. */
    ObjectNode findings() {
        return Json.object("ipversion", ipVersion == 0 ? null : ipVersion, "errors", faults.isEmpty() ? null : faults);
    }

    private void checkKind(boolean inGroup) {
        String type = text("type");
        String action = text("action");
        faultIf(
                type.equals("forward") ? scope.isGuest() : type.equals("group") && inGroup,
                "type",
                "invalid rule type '" + type + "' for rule_env '" + (inGroup ? "group" : scope.environment) + "'");
        faultIf(
                type.equals("forward") && action.equals("REJECT"),
                "action",
                "cannot define REJECT rules on forward chain");
        faultIf(
                !type.equals("group") && !action.matches("ACCEPT|DROP|REJECT"),
                "action",
                "unknown action '" + action + "'");
        faultIf(inGroup && rule.has("iface"), "type", "parameter -i not allowed for this rule type");
        faultIf(
                scope.isGuest() && !text("iface").matches("|net\\d+"),
                "iface",
                "value does not match the regex pattern 'net\\d+'");
    }

    private void checkPorts() {
        String proto = text("proto");
        boolean icmp = proto.matches("icmp|icmpv6|ipv6-icmp");
        if (icmp) {
            ipVersion = proto.equals("icmp") ? 4 : 6;
        }
        checkPort("dport", icmp);
        if (rule.has("icmp-type")) {
            String type = text("icmp-type");
            faultIf(!icmp, "proto", "missing property - 'icmp-type' requires this property");
            faultIf(rule.has("dport"), "icmp-type", "'icmp-type' cannot be specified together with 'dport'");
            faultIf(
                    icmp && !(ipVersion == 4 ? Ports.ICMP : Ports.ICMP6).contains(type),
                    "icmp-type",
                    "invalid icmp-type '" + type + "' for proto '" + proto + "'");
        }
        checkPort("sport", false);
    }

    private void checkPort(String key, boolean icmp) {
        if (!rule.has(key)) {
            return;
        }
        try {
            Ports.check(text(key), icmp);
        } catch (ApiError e) {
            faults.putIfAbsent(key, e.text());
        }
        String proto = text("proto");
        faultIf(proto.isEmpty(), "proto", "missing property - '" + key + "' requires this property");
        faultIf(
                !icmp && !proto.matches("tcp|udp|udplite|dccp|sctp|6|17|136|33|132"),
                key,
                "protocol '" + proto + "' does not support ports");
    }

    /** The sets that SDN makes are not modelled, so any name passes for one. */
    private void checkAddresses(String key) {
        String value = text(key);
        String name = value.replaceFirst("^\\+?(dc/|guest/|sdn/)?", "");
        int version = Notation.version(value);
        if (value.startsWith("+")) {
            faultIf(!name.matches(Notation.NAME), key, "invalid ipset name '" + value + "'");
            faultIf(
                    !value.startsWith("+sdn/") && !scope.sees(call, file -> file.ipsets.containsKey(name)),
                    key,
                    "no such ipset '" + name + "'");
        } else if (value.matches(Notation.ALIAS)) {
            faultIf(
                    !scope.sees(call, file -> file.aliases.containsKey(Ruleset.key(name))),
                    key,
                    "no such alias '" + value + "'");
            version = scope.alias(call, value)
                    .map(alias -> alias.path("ipversion").asInt())
                    .orElse(0);
        }
        if (version != 0) {
            boolean mixed = ipVersion != 0 && ipVersion != version;
            mixedByAlias |= mixed && faults.isEmpty() && value.matches(Notation.ALIAS);
            faultIf(mixed, key, MIXED);
            ipVersion = version;
        }
    }

    private String text(String key) {
        return rule.path(key).asText();
    }

    private void faultIf(boolean condition, String key, String text) {
        if (condition) {
            faults.putIfAbsent(key, text);
        }
    }
}
