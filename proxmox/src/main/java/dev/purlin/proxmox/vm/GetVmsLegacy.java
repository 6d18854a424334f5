package dev.purlin.proxmox.vm;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.vm.GetVmLegacy.Summary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

@Doc("Lists the virtual machines of a node or of the cluster.")
record GetVmsLegacy(
        @Doc("The node to ask; by default all.") Optional<String> nodeName,
        @Doc("Tags that a VM must all have.") List<String> tags,
        @Doc("Filters that a VM must all pass.") List<Filter> filters) {

    record Filter(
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

        boolean passes(Summary vm) {
            String value = switch (name) {
                case "name" -> vm.name();
                case "node_name" -> vm.nodeName();
                case "status" -> vm.status().orElse("");
                default -> vm.template().orElse(false).toString();
            };
            return patterns().stream()
                    .anyMatch(pattern -> pattern.matcher(value).find());
        }
    }

    record Result(
            @Doc("A name for this result.") String id,
            @Doc("The VMs, by node and then by ID.") List<Summary> vms) {}

    static Result lookUp(Proxmox proxmox, GetVmsLegacy query) {
        Optional<String> only = query.nodeName.filter(node -> !node.isEmpty());
        List<String> nodes = only.map(List::of)
                .orElseGet(() -> proxmox.at("nodes")
                        .get()
                        .valueStream()
                        .map(node -> node.path("node").asText())
                        .sorted()
                        .toList());
        List<String> tags = query.tags.stream()
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .toList();
        List<Summary> vms = nodes.stream()
                .flatMap(node -> on(proxmox, node))
                .filter(vm ->
                        vm.tags().containsAll(tags) && query.filters.stream().allMatch(filter -> filter.passes(vm)))
                .toList();
        return new Result(only.orElse("cluster") + "_vms", vms);
    }

    private static Stream<Summary> on(Proxmox proxmox, String node) {
        try {
            return proxmox.at("nodes/{}/qemu", node)
                    .get()
                    .valueStream()
                    .map(vm -> Summary.of(node, vm))
                    .sorted(Comparator.comparingInt(Summary::vmId));
        } catch (ProxmoxException e) {
            if (!e.is(ProxmoxException.Kind.UNREACHABLE) || e.said().isEmpty()) {
                throw e;
            }
            Operation.warn("the VMs of " + node + " are left out: " + e.getMessage());
            return Stream.empty();
        }
    }
}
