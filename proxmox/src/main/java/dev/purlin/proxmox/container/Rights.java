package dev.purlin.proxmox.container;

import dev.purlin.kit.Problems;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.ssh.NodeShell;
import java.util.Map;
import java.util.Optional;

/** Refuses the settings of a container that this provider's login cannot write. */
record Rights(Proxmox proxmox, Problems problems) {
    void checkSsh(ConfigDiff diff) {
        diff.rawChange()
                .ifPresent(
                        property -> NodeShell.lack(proxmox).ifPresent(lack -> problems.add(property, "needs " + lack)));
    }

    void checkRoot(Container declared, Map<String, String> after, Map<String, String> before) {
        after.forEach((key, value) -> {
            if (!value.equals(before.get(key)) && !proxmox.isRoot()) {
                rootOnly(declared, key, value, before.getOrDefault(key, ""))
                        .ifPresent(property -> problems.add(
                                property,
                                "can be set this way only by root@pam, logged in with a password; no API token may do it",
                                "unprivileged"));
            }
        });
    }

    private static Optional<String> rootOnly(Container declared, String key, String value, String old) {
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
