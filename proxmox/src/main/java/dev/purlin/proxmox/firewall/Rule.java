package dev.purlin.proxmox.firewall;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.network.InterfaceName;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** One rule, or a reference to a security group. */
record Rule(
        @Doc("The security group whose rules apply here, instead of `type` and `action`.")
        @As(Spellings.GroupName.class)
        @Param(Param.BY_HAND)
        Optional<String> securityGroup,

        @Doc("The direction: `in`, `out` or `forward`.") @As(Spellings.Word.class)
        Optional<String> type,

        @Doc("What happens to a packet that matches.") @OneOf({"ACCEPT", "DROP", "REJECT"})
        Optional<String> action,

        @Doc("Whether the rule applies.") @Default("true") @Param(value = "enable", absent = "0")
        boolean enabled,

        @Doc("A predefined set of protocols and ports, such as `SSH`.") @As(Spellings.Word.class)
        Optional<String> macro,

        @Doc("The interface that it applies to; for a guest, a device such as `net0`.") @As(InterfaceName.class)
        Optional<String> iface,

        @Doc("The source: addresses and networks with commas, a range, an alias, or `+` and an IP set.")
        Optional<String> source,

        @Doc("The destination, written like `source`.") Optional<String> dest,
        @Doc("The protocol, by name or number.") Optional<String> proto,
        @Doc("The source ports, such as `80,8000:8080`.") Optional<String> sport,
        @Doc("The destination ports, written like `sport`.") Optional<String> dport,

        @Doc("The log level for packets that match.") @As(Spellings.LogLevel.class)
        Optional<String> log,

        @Doc("A comment of one line.") @As(Spellings.Remark.class) @Param(via = Spellings.Remark.class)
        Optional<String> comment,

        @Doc("The position, counted from 0. It follows from the order of the list.")
        @Computed(optional = true, imported = false)
        Optional<Integer> pos)
        implements Checked {
    private static final String GROUP = "group";

    static Rule decode(JsonNode json) {
        Value properties = Codec.properties(json, Shape.of(Rule.class));
        return Records.bind(
                Rule.class,
                properties.get("type").text().equals(GROUP)
                        ? properties
                                .with("securityGroup", properties.get("action"))
                                .with("type", NULL)
                                .with("action", NULL)
                        : properties);
    }

    /** The rule as Proxmox's parameters, in a form that is equal for rules that mean the same. */
    Line line() {
        Params params = Codec.encode(this).without("pos").set("comment", Spellings.remark(comment));
        params.set("type", type.map(Spellings::lower)).set("macro", macro.map(Spellings::lower));
        if (isSet(securityGroup)) {
            params.set("type", GROUP).set("action", securityGroup.map(Spellings::lower));
        }
        var fields = new TreeMap<String, String>();
        params.names()
                .forEach(name ->
                        params.get(name).filter(text -> !text.isEmpty()).ifPresent(text -> fields.put(name, text)));
        return new Line(fields);
    }

    @Override
    public void check(Problems problems) {
        if (isSet(securityGroup)) {
            Stream.of("type", "action", "macro", "source", "dest", "proto", "sport", "dport", "log")
                    .forEach(property -> problems.atMostOne("securityGroup", property));
            return;
        }
        if (!Spellings.lower(type.orElse("")).matches("in|out|forward")) {
            problems.add("type", "must be in, out or forward, unless securityGroup is set", "securityGroup");
        }
        if (!isSet(action)) {
            problems.add("action", "is required unless securityGroup is set", "securityGroup");
        } else if (forwards() && action.orElse("").equals("REJECT")) {
            problems.add("action", "cannot be REJECT for forwarded traffic; use DROP");
        }
        if (!isSet(proto) && (isSet(sport) || isSet(dport))) {
            problems.add("proto", "is required together with sport or dport");
        }
    }

    boolean forwards() {
        return type.orElse("").equalsIgnoreCase("forward");
    }

    static boolean isSet(Optional<String> text) {
        return !text.orElse("").isEmpty();
    }

    /** Runs a further check on each rule of the property {@code rules}. */
    static void checkEach(List<Rule> rules, Problems problems, BiConsumer<Rule, Problems> check) {
        for (int i = 0; i < rules.size(); i++) {
            Problems own = problems.at(PropertyPath.ROOT.at("rules").at(i));
            if (rules.get(i).pos().orElse(i) != i) {
                own.add("pos", "must be " + i + ", the rule's place in the list; leave it out");
            }
            check.accept(rules.get(i), own);
        }
    }
}
