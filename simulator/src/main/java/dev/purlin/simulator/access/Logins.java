package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.http.Form;
import dev.purlin.simulator.http.Request;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tickets, their CSRF tokens, second factors and API tokens. */
public final class Logins {
    public static final String FAILURE = "authentication failure";

    private static final long LIFETIME_SECONDS = 2 * 3600;
    private static final String CHALLENGE = "!tfa!%7B%22totp%22%3Atrue%7D";
    private static final Pattern TICKET = Pattern.compile("(PVE:(\\S+):(\\p{XDigit}{8}))::(\\S+)");
    private static final Pattern CSRF = Pattern.compile("(\\p{XDigit}{8}):(\\S+)");
    private static final Set<String> PUBLIC =
            Set.of("GET /access/ticket", "POST /access/ticket", "GET /access/domains");

    private final Cluster cluster;
    private final Accounts accounts;
    private final Acl acl;
    private final Signer signer = new Signer("HmacSHA256");

    Logins(Cluster cluster) {
        this.cluster = cluster;
        accounts = cluster.part(Accounts.class);
        acl = cluster.part(Acl.class);
    }

    /** Who sent the request, or a 401. A ticket wins over a token. */
    public Caller identify(Request request, String path) {
        if (PUBLIC.contains(request.method() + " " + path)) {
            return acl.caller("");
        }
        String authorization = request.header("authorization");
        Optional<String> ticket =
                value(request.header("cookie"), "PVEAuthCookie").or(() -> value(authorization, "PVEAuthCookie"));
        if (ticket.isEmpty()) {
            String token = value(authorization, "PVEAPIToken").orElseThrow(() -> new ApiError(401, "No ticket"));
            return acl.caller(tokenId(token).orElseThrow(Logins::rejected));
        }
        String user = holder(ticket.get(), "").filter(this::active).orElseThrow(Logins::rejected);
        if (!request.method().equals("GET") && request.upload() == null) {
            Matcher csrf = CSRF.matcher(request.header("csrfpreventiontoken"));
            if (!csrf.matches() || !fresh(csrf.group(1)) || !csrf.group().equals(csrf(csrf.group(1), user))) {
                throw new ApiError(401, "Permission denied - invalid csrf token");
            }
        }
        return acl.caller(user);
    }

    ObjectNode logIn(Call call) {
        String name = call.text("username");
        String id = call.has("realm") && !name.contains("@") ? name + "@" + call.text("realm") : name;
        String password = call.text("password");
        refuseUnless(active(id));
        User user = accounts.user(id);
        Totp totp = user.totp;
        if (call.has("tfa-challenge")) {
            refuseUnless(
                    !call.has("otp") && holder(call.text("tfa-challenge"), id).isPresent());
            refuseUnless(
                    totp != null && password.startsWith("totp:") && totp.accept(password.substring("totp:".length())));
        } else if (!holder(password, "").equals(Optional.of(id))) {
            refuseUnless(password.equals(user.password));
            if (totp != null && !call.has("otp")) {
                return session(id, ticket(CHALLENGE, id)).put("NeedTFA", 1);
            }
            refuseUnless(totp == null || totp.accept(call.text("otp")));
        }
        ObjectNode session = session(id, ticket(id, ""));
        Set<String> privileges = acl.privileges(id, "/").keySet();
        ObjectNode nodes = session.putObject("cap").putObject("nodes");
        privileges.stream()
                .filter(privilege -> privilege.startsWith("Sys."))
                .forEach(privilege -> nodes.put(privilege, 1));
        return privileges.contains("Sys.Audit") ? session.put("clustername", Cluster.NAME) : session;
    }

    private ObjectNode session(String user, String ticket) {
        return Json.object("username", user, "ticket", ticket, "CSRFPreventionToken", csrf(timestamp(), user));
    }

    /** A partial ticket does not name its user, but is bound to one by its signature. */
    private String ticket(String content, String boundTo) {
        String plain = "PVE:" + content + ":" + timestamp();
        return plain + "::" + signer.sign(plain + boundTo);
    }

    private Optional<String> holder(String ticket, String boundTo) {
        Matcher parts = TICKET.matcher(ticket);
        return parts.matches() && fresh(parts.group(3)) && parts.group(4).equals(signer.sign(parts.group(1) + boundTo))
                ? Optional.of(parts.group(2))
                : Optional.empty();
    }

    private Optional<String> tokenId(String credentials) {
        int equals = credentials.lastIndexOf('=');
        String id = credentials.substring(0, Math.max(equals, 0));
        return accounts.token(id)
                .filter(token -> token.secret().equals(credentials.substring(equals + 1)))
                .filter(token -> !User.expired(token.settings(), cluster.now())
                        && active(acl.caller(id).user()))
                .map(token -> id);
    }

    private String csrf(String timestamp, String user) {
        return timestamp + ":" + signer.sign(timestamp + ":" + user).replace("=", "");
    }

    private String timestamp() {
        return "%08X".formatted(cluster.now());
    }

    private boolean fresh(String timestamp) {
        return cluster.now() - Long.parseLong(timestamp, 16) < LIFETIME_SECONDS;
    }

    private boolean active(String user) {
        return accounts.users.containsKey(user) && accounts.user(user).active(cluster.now());
    }

    private static Optional<String> value(String header, String name) {
        Matcher value = Pattern.compile("(?:^|\\s)" + name + "[= ]([^;]+)").matcher(header);
        return value.find() ? Optional.of(Form.unescape(value.group(1))) : Optional.empty();
    }

    private static ApiError rejected() {
        return new ApiError(401, "Authentication failed!");
    }

    private static void refuseUnless(boolean condition) {
        if (!condition) {
            throw new ApiError(401, FAILURE);
        }
    }
}
