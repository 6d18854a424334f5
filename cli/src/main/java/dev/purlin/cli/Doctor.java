package dev.purlin.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "doctor",
        description = "Say which plugin Pulumi will load, and whether each server, its TLS and the credentials work.",
        footer = {"  purlin doctor", "  purlin doctor proxmox --stack prod --json"})
final class Doctor extends Subcommand {
    @Parameters(
            paramLabel = "PROVIDER",
            description = "${COMPLETION-CANDIDATES}; by default those that are configured.")
    List<Target> targets = new ArrayList<>();

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Mixin
    StackSettings settings = new StackSettings();

    @Override
    public Integer call() {
        ArrayNode report = Json.array();
        boolean healthy = true;
        for (Target target : targets.isEmpty() ? configured() : targets) {
            var redactor = new Redactor();
            for (Finding finding : examine(target, redactor)) {
                String level = finding.level().name().toLowerCase(Locale.ROOT);
                String text = redactor.clean(finding.text());
                report.addObject()
                        .put("provider", target.toString())
                        .put("check", finding.subject())
                        .put("status", level)
                        .put("detail", text);
                if (!json) {
                    String colour =
                            finding.isFatal() ? "red" : finding.level() == Finding.Level.WARN ? "yellow" : "green";
                    out().printf(
                                    "%s  %-8s %-12s %s%n",
                                    coloured(colour, "%-4s".formatted(level)), target, finding.subject(), text);
                }
                healthy &= !finding.isFatal();
            }
        }
        if (json) {
            out().println(Json.object()
                    .put("healthy", healthy)
                    .set("checks", report)
                    .toPrettyString());
        }
        return healthy ? 0 : 1;
    }

    private List<Target> configured() {
        List<Target> configured = Arrays.stream(Target.values())
                .filter(target -> target.isNamedIn(purlin.environment)
                        || !settings.of(target, purlin).fields().isEmpty())
                .toList();
        if (configured.isEmpty()) {
            throw new ProviderException(
                    "no server is configured; set consul:address or proxmoxve:endpoint in the stack, or"
                            + " CONSUL_HTTP_ADDR or PROXMOX_VE_ENDPOINT, or run `purlin doctor consul` for a local agent");
        }
        return configured;
    }

    private List<Finding> examine(Target target, Redactor redactor) {
        var findings = new ArrayList<>(List.of(new PluginLookup(purlin, target.plugin()).find()));
        try (Session<?> session = Session.open(
                target.provider(), settings.of(target, purlin), purlin.environment, redactor, Siblings.NONE)) {
            Checkup.of(session)
                    .forEach(finding -> findings.add(
                            finding.subject().equals("rights") && !finding.isFatal()
                                    ? rightsForStack(target).orElse(finding)
                                    : finding));
        } catch (ProviderException e) {
            findings.add(Finding.fail("settings", String.valueOf(e.getMessage())));
        }
        return findings;
    }

    /** Empty unless the stack has resources of the provider that its configuration sets up. */
    private Optional<Finding> rightsForStack(Target target) {
        if (!settings.hasStack(purlin)) {
            return Optional.empty();
        }
        try (var stack = new Stack(purlin, settings)) {
            List<StackResource> own = stack.resources().stream()
                    .filter(resource -> resource.target().equals(Optional.of(target)) && resource.hasDefaultProvider())
                    .toList();
            return own.stream()
                    .findFirst()
                    .map(any -> StackRights.of(stack, own)
                            .missing(stack.session(any).look()))
                    .map(missing -> missing.isEmpty()
                            ? Finding.ok("rights", "enough for this stack's " + Words.count(own.size(), "resource"))
                            : Finding.warn(
                                    "rights",
                                    stack.redactor.clean("this stack also needs " + Words.some(missing)
                                            + "; `purlin privileges` prints the grants")));
        }
    }
}
