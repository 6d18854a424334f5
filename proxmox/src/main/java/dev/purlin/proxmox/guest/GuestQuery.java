package dev.purlin.proxmox.guest;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The arguments of the functions that list guests. */
public record GuestQuery(
        @Doc("The node to ask; by default all.") Optional<String> nodeName,
        @Doc("Tags that a guest must all have.") List<String> tags,
        @Doc("Filters that a guest must all pass.") List<Filter> filters) {

    public record Filter(
            @Doc("What to compare.") @OneOf({"name", "node_name", "status", "template"})
            String name,

            @Doc("Takes the values as regular expressions, which may match any part.")
            Optional<Boolean> regex,

            @Doc("The values, of which one must match.") @Required
            List<String> values)
            implements Checked {

        @Override
        public void check(Problems problems) {
            try {
                patterns();
            } catch (PatternSyntaxException e) {
                problems.add("values", "must be regular expressions: " + e.getDescription() + " in " + e.getPattern());
            }
        }

        private List<Pattern> patterns() {
            return values.stream()
                    .map(value -> Pattern.compile(regex.orElse(false) ? value : "^" + Pattern.quote(value) + "$"))
                    .toList();
        }

        private boolean passes(GuestSummary guest) {
            String value = switch (name) {
                case "name" -> guest.name();
                case "node_name" -> guest.nodeName();
                case "status" -> guest.status().orElse("");
                default -> guest.template().orElse(false).toString();
            };
            return patterns().stream()
                    .anyMatch(pattern -> pattern.matcher(value).find());
        }
    }

    /** The node that is asked, or {@code cluster}. */
    public String scope() {
        return node().orElse("cluster");
    }

    /** By node and then by ID. A node that is down is left out with a warning. */
    public List<GuestSummary> run(Proxmox proxmox, GuestKind kind) {
        List<String> nodes =
                node().map(List::of).orElseGet(() -> proxmox.at("nodes").get().findValuesAsText("node"));
        List<String> wanted =
                tags.stream().map(String::strip).filter(tag -> !tag.isEmpty()).toList();
        return nodes.stream()
                .sorted()
                .flatMap(node -> on(proxmox, kind, node))
                .filter(guest ->
                        guest.tags().containsAll(wanted) && filters.stream().allMatch(filter -> filter.passes(guest)))
                .toList();
    }

    private Optional<String> node() {
        return nodeName.filter(name -> !name.isEmpty());
    }

    private static Stream<GuestSummary> on(Proxmox proxmox, GuestKind kind, String node) {
        try {
            return proxmox.at("nodes/{}/{}", node, kind.type)
                    .get()
                    .valueStream()
                    .map(guest -> GuestSummary.of(node, guest))
                    .sorted(Comparator.comparingInt(GuestSummary::vmId));
        } catch (ProxmoxException e) {
            if (!e.is(ProxmoxException.Kind.UNREACHABLE) || e.said().isEmpty()) {
                throw e;
            }
            Operation.warn("the " + kind.noun + "s of " + node + " are left out: " + e.getMessage());
            return Stream.empty();
        }
    }
}
