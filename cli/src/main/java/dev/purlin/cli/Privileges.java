package dev.purlin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.LeastPrivileges.Grant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "privileges",
        description =
                "Print the least that a token needs to create, refresh and destroy the stack, as pveum commands and Consul rules.",
        footer = {
            "  purlin privileges",
            "  purlin privileges --preview --user deploy@pve --token ci",
            "  purlin privileges --json | jq -r .consul.rules"
        })
final class Privileges extends Subcommand {
    @Option(names = "--preview", description = "Go by the program instead of the state.")
    boolean preview;

    @Option(
            names = "--user",
            paramLabel = "USER",
            description = "The Proxmox VE user that the commands grant to (default: ${DEFAULT-VALUE}).")
    String user = "pulumi@pve";

    @Option(
            names = "--token",
            paramLabel = "NAME",
            description = "Also grant to this token of the user, which has separate privileges.")
    Optional<String> token = Optional.empty();

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Mixin
    StackSettings settings = new StackSettings();

    @Override
    public Integer call() {
        try (var stack = new Stack(purlin, settings)) {
            List<StackResource> resources = preview ? declared(stack) : stack.resources();
            if (resources.isEmpty()) {
                throw new ProviderException(
                        "the " + (preview ? "program" : "state") + " has no resource of Consul or Proxmox VE"
                                + (preview ? "" : "; pass --preview to go by the program"));
            }
            StackRights rights = StackRights.of(stack, resources);
            List<Grant> grants = rights.grants(stack.redactor);
            String rules = rights.rules(stack.redactor);
            List<String> notes =
                    rights.notes().stream().map(stack.redactor::clean).toList();
            if (json) {
                out().println(report(grants, rules, notes).toPrettyString());
            } else {
                print(grants, rules);
                notes.forEach(note -> err().println("note: " + note));
            }
            return 0;
        }
    }

    private static List<StackResource> declared(Stack stack) {
        Stack.Preview found = stack.preview(Map.of("PURLIN_PREFLIGHT", "off"), false);
        if (!found.succeeded()) {
            throw new ProviderException("the preview failed; run `pulumi preview` to see why");
        }
        return found.steps().stream()
                .filter(step -> !step.op().matches("delete.*|discard.*"))
                .map(Stack.Step::resource)
                .filter(resource -> resource.target().isPresent())
                .distinct()
                .toList();
    }

    private static JsonNode report(List<Grant> grants, String rules, List<String> notes) {
        ObjectNode report = Json.object();
        ArrayNode paths = report.putArray("proxmox");
        for (Grant grant : grants) {
            ObjectNode path = paths.addObject().put("path", grant.path());
            grant.privileges().forEach(path.putArray("privileges")::add);
            path.put("propagate", grant.propagate());
        }
        report.putObject("consul").put("rules", rules);
        notes.forEach(report.putArray("notes")::add);
        return report;
    }

    private void print(List<Grant> grants, String rules) {
        if (!grants.isEmpty()) {
            out().println("# Proxmox VE: run these on a node, for a user that has no other grants.");
        }
        grants.stream()
                .map(Grant::privileges)
                .distinct()
                .forEach(privileges -> out().println(
                                "pveum role add " + role(privileges) + " --privs " + String.join(",", privileges)));
        String holders = " --users " + quoted(user)
                + token.map(name -> " --tokens " + quoted(user + "!" + name)).orElse("");
        grants.forEach(grant -> out().println("pveum acl modify " + quoted(grant.path()) + " --roles "
                + role(grant.privileges()) + holders + " --propagate " + (grant.propagate() ? 1 : 0)));
        if (!rules.isEmpty()) {
            out().print((grants.isEmpty() ? "" : "\n") + "# Consul: the rules of the token's policy.\n" + rules);
        }
        out().flush();
    }

    /** The same privileges give the same name, so that stacks share the role. */
    private static String role(Set<String> privileges) {
        return "Purlin-"
                + Hashing.sha256()
                        .hashString(String.join(",", privileges), UTF_8)
                        .toString()
                        .substring(0, 10);
    }
}
