package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Words;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.TransportFailure;
import dev.purlin.proxmox.client.ProxmoxException.Kind;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The one place that reads Proxmox's error texts. Nearly every failure is a 500, so the status says little. */
final class Errors {
    private static final Pattern MISSING = anyOf(
            "(^|: )[\\w -]+ '[^']*' (does not exist|not found|not defined)",
            "(^|: )no such (?!file|task|cluster node|node|device|process)",
            "^iface: interface does not exist",
            "^volume_size_info on '.*' failed( - no (format|size))?$",
            "^cannot delete service '[^']*', not HA managed",
            "^cannot (index|read|delete) groups?: ha groups have been migrated",
            "^no rule at position",
            "unrecognized pool '");
    private static final Pattern EXISTS = anyOf("refusing to override existing file", "already (exists|defined)");
    private static final Pattern STALE = anyOf("detected modified configuration", "checksum mismatch \\(file change");
    private static final Pattern LOCKED = anyOf(
            "can't lock file '[^']*' - got timeout",
            "got lock request timeout",
            "no quorum",
            "(VM|CT)( \\d+)? is locked \\(");
    private static final Pattern NOT_SET_UP = anyOf("^binary not installed", "^pveceph configuration not initialized");
    private static final Pattern HALF_DONE = anyOf("locked command timed out", "got no worker upid");
    private static final Pattern ROOT_ONLY =
            anyOf("only root (can|may)", "only (allowed )?(for|by) root@pam", "user != root@pam", "need proper ticket");
    private static final Pattern PRIVILEGE = Pattern.compile("Permission check failed \\(([^,()]+), ([^()]+)\\)");

    private Errors() {}

    private static Pattern anyOf(String... texts) {
        return Pattern.compile(String.join("|", texts), Pattern.CASE_INSENSITIVE);
    }

    static ProxmoxException ofTransport(String request, TransportFailure failure) {
        String why = String.valueOf(failure.getMessage());
        return switch (failure.stage()) {
            case CONNECT ->
                new ProxmoxException(
                        Kind.UNREACHABLE,
                        why + "; check endpoint (or PROXMOX_VE_ENDPOINT), whose port is usually 8006",
                        "");
            case TLS ->
                new ProxmoxException(
                        Kind.REJECTED,
                        why
                                + (why.contains("protocol_version")
                                        ? "; lower minTls"
                                        : "; to trust the cluster's own authority, name a copy of /etc/pve/pve-root-ca.pem in SSL_CERT_FILE, or set insecure"),
                        "");
            case EXCHANGE -> new ProxmoxException(Kind.UNCERTAIN, request + ": " + why, "");
        };
    }

    static ProxmoxException ofReply(String request, Reply reply, JsonNode body) {
        int status = reply.status();
        // Proxmox itself answers in JSON, in plain text or with nothing, and forwards 59x from between its nodes.
        if (status < 400 || (reply.isHtml() && status < 595)) {
            return new ProxmoxException(
                    status >= 502 && status <= 504 ? Kind.UNCERTAIN : Kind.REJECTED,
                    request + " was answered " + status
                            + " by something other than Proxmox VE's API; check endpoint and any proxy in between",
                    "");
        }
        String said = said(reply, body);
        Kind kind = switch (status) {
            case 400, 500 -> classify(said);
            case 401 -> Kind.UNAUTHENTICATED;
            case 403 -> Kind.DENIED;
            case 429 -> Kind.LOCKED;
            case 501 -> said.contains("not implemented") ? Kind.UNSUPPORTED : Kind.REJECTED;
            case 595 -> Kind.UNREACHABLE;
            case 502, 503, 504, 596, 597, 599 -> Kind.UNCERTAIN;
            default -> Kind.REJECTED;
        };
        return of(kind, "Proxmox VE answered " + request + " with " + status, said);
    }

    static ProxmoxException ofTask(String what, String exitStatus, String log) {
        // A backup ends with "job errors", and only its log says which.
        Kind kind = log.contains("number of protected backups") ? Kind.TOO_MANY_PROTECTED : classify(exitStatus);
        ProxmoxException error = of(kind, what + " failed", exitStatus);
        return new ProxmoxException(error.kind(), error.getMessage() + log, exitStatus);
    }

    private static ProxmoxException of(Kind kind, String lead, String said) {
        return new ProxmoxException(kind, lead + ": " + Words.quote(said) + mend(kind, said), said);
    }

    /** Older servers, and all servers for a 401, give their reason on the status line alone. */
    private static String said(Reply reply, JsonNode body) {
        String parameters = body.path("errors")
                .propertyStream()
                .map(error -> error.getKey() + ": " + error.getValue().asText().strip())
                .sorted()
                .collect(Collectors.joining("; "));
        String text = parameters.isEmpty() ? body.path("message").asText(reply.reason()) : parameters;
        return Words.oneLine(text);
    }

    static Kind classify(String said) {
        return Stream.of(
                        Map.entry(HALF_DONE, Kind.UNCERTAIN),
                        Map.entry(STALE, Kind.STALE),
                        Map.entry(LOCKED, Kind.LOCKED),
                        Map.entry(ROOT_ONLY, Kind.DENIED),
                        Map.entry(PRIVILEGE, Kind.DENIED),
                        Map.entry(NOT_SET_UP, Kind.NOT_SET_UP),
                        Map.entry(EXISTS, Kind.EXISTS),
                        Map.entry(MISSING, Kind.MISSING))
                .filter(rule -> rule.getKey().matcher(said).find())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Kind.REJECTED);
    }

    private static String mend(Kind kind, String said) {
        Matcher privilege = PRIVILEGE.matcher(said);
        if (privilege.find()) {
            return "; grant " + privilege.group(2).replace("|", " or ") + " on " + privilege.group(1)
                    + " to the user, and to the token too if it has separate privileges";
        }
        if (ROOT_ONLY.matcher(said).find()) {
            return said.contains("proper ticket")
                    ? "; no API token may do this, so log in with username and password"
                    : "; Proxmox allows this only to root@pam logged in with a password, and to no API token";
        }
        if (said.contains("property is not defined in schema")) {
            return "; this version of Proxmox VE lacks that parameter, so leave the property unset or upgrade";
        }
        if (said.contains("invalid lock token")) {
            return "; someone holds the SDN lock, so wait for them, or free it with pvesh delete /cluster/sdn/lock --force";
        }
        if (said.startsWith("hostname lookup")) {
            return "; check that the cluster has a node of that name";
        }
        return switch (kind) {
            case UNAUTHENTICATED ->
                "; the credentials are wrong, expired or disabled, so check apiToken, authTicket, or username and password";
            case UNREACHABLE -> "; the node is down or cut off from the one that endpoint names";
            default -> "";
        };
    }
}
