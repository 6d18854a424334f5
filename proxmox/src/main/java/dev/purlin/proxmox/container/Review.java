package dev.purlin.proxmox.container;

import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Words;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.ssh.NodeShell;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a preview says about a write: what is refused, what is detached, and whether the container restarts. */
record Review(Guests guests, Container declared, Problems problems) {
    void ofNewContainer() {
        if (declared.origin().isEmpty()) {
            if (declared.operatingSystem().isEmpty()) {
                problems.add("operatingSystem", "is missing; set it, or set clone", "clone");
            }
            Config none = Config.none(0);
            new Plan(none, Config.orDefaults(Optional.empty(), Container.class), declared).check(problems);
            checkRoot(declared.options(none), Map.of());
        } else if (declared.setup().userAccount().isPresent()) {
            problems.warn(
                    "initialization.userAccount",
                    "has no effect on a clone, which keeps the credentials of its source");
        }
        checkSsh(List.of());
    }

    void ofChange(Container recorded) {
        checkSsh(recorded.idmaps());
        recorded.memo()
                .guestId()
                .or(recorded::wantedId)
                .flatMap(id -> guests.find(id, recorded.nodeName()))
                .ifPresent(found -> {
                    Config config = Config.of(found);
                    var plan = new Plan(config, recorded, declared);
                    plan.check(problems);
                    checkRoot(declared.options(config), recorded.options(config));
                    plan.detached()
                            .forEach(
                                    volid -> problems.warn(
                                            "mountPoints",
                                            "no longer mounts " + volid
                                                    + "; its data is kept as an unused volume until the container is destroyed"));
                    plan.resizedElsewhere()
                            .forEach(volid -> problems.warn(
                                    "mountPoints",
                                    "cannot resize " + volid
                                            + ", which is not the container's own; resize it where it belongs"));
                    if (plan.migrates()) {
                        problems.warn(
                                "nodeName",
                                "takes " + found.guest() + " back from " + recorded.nodeName()
                                        + "; to leave it there, declare that node or ignore changes to nodeName");
                    }
                    if (recorded.runs() && declared.runs() && !plan.cold().isEmpty()) {
                        Operation.warn(found.guest() + " is restarted to change " + Words.some(plan.cold()));
                    }
                });
    }

    private void checkSsh(List<IdMap> recorded) {
        if (!declared.idmaps().equals(recorded)) {
            NodeShell.lack(guests.proxmox()).ifPresent(lack -> problems.add("idmaps", "needs " + lack));
        }
    }

    private void checkRoot(Map<String, String> after, Map<String, String> before) {
        after.forEach((key, value) -> {
            if (!value.equals(before.get(key)) && !guests.proxmox().isRoot()) {
                rootOnly(key, value, before.getOrDefault(key, ""))
                        .ifPresent(property -> problems.add(
                                property,
                                "can be set this way only by root@pam, logged in with a password; no API token may do it",
                                "unprivileged"));
            }
        });
    }

    private Optional<String> rootOnly(String key, String value, String old) {
        return switch (key.replaceFirst("\\d+$", "")) {
            case "dev" -> Optional.of("devicePassthroughs");
            case "hookscript" -> Optional.of("hookScriptFileId");
            case "mp" -> Optional.of("mountPoints").filter(property -> value.startsWith("/"));
            case "features" ->
                Optional.of(key)
                        .filter(property -> !declared.unprivileged()
                                || !besidesNesting(value).equals(besidesNesting(old)));
            default -> Optional.empty();
        };
    }

    private static Map<String, String> besidesNesting(String features) {
        return PropertyString.parse(features, "").remove("nesting").values();
    }
}
