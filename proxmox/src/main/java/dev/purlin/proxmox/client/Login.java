package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.request.Turns;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.text.Urls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The credentials of all requests. A password is exchanged for a ticket on first use, once for all threads. */
final class Login {
    private static final Pattern TOKEN = Pattern.compile("(\\S+@\\S+![^\\s=]+)=(\\S+)");
    private static final Pattern TICKET = Pattern.compile("PVE:([^:]+):(\\p{XDigit}{8})::.+");
    // Tickets last two hours.
    private static final Duration RENEW_AFTER = Duration.ofHours(1);

    private record Ticket(String user, String value, String csrf, Instant issued) {
        List<Map.Entry<String, String>> headers() {
            return List.of(
                    Map.entry("Cookie", "PVEAuthCookie=" + Urls.encode(value)), Map.entry("CSRFPreventionToken", csrf));
        }
    }

    private final ProxmoxSettings settings;
    private final Function<Params, JsonNode> server;
    private final Redactor redactor;
    private final Supplier<Instant> clock;
    private final boolean withPassword;
    private final String user;
    private final Lock lock = new ReentrantLock();
    private Optional<Ticket> ticket = Optional.empty();
    private Optional<ProxmoxException> refusal = Optional.empty();

    /** {@code server} posts to {@code /access/ticket} and gives the reply's data. */
    Login(ProxmoxSettings settings, Function<Params, JsonNode> server, Redactor redactor, Supplier<Instant> clock) {
        this.settings = settings;
        this.server = server;
        this.redactor = redactor;
        this.clock = clock;
        this.withPassword =
                settings.apiToken().isEmpty() && settings.authTicket().isEmpty();
        if (withPassword) {
            user = passwordUser();
        } else if (settings.apiToken().isPresent()) {
            Matcher token = parts(TOKEN, settings.apiToken().get(), "apiToken must look like user@realm!name=secret");
            redactor.add(token.group(2));
            user = token.group(1);
        } else {
            ticket = Optional.of(readyTicket(redactor.add(settings.authTicket().orElseThrow())));
            user = ticket.get().user();
        }
    }

    private String passwordUser() {
        if (settings.username().isEmpty() || settings.password().isEmpty()) {
            throw new ProviderException("there are no credentials; set apiToken (or PROXMOX_VE_API_TOKEN), or username"
                    + " and password, or authTicket and csrfPreventionToken");
        }
        if (!settings.username().get().contains("@")) {
            throw new ProviderException("username must end in its realm, as in root@pam");
        }
        return settings.username().get();
    }

    private Ticket readyTicket(String value) {
        // A ticket that was copied from a browser's cookie is percent-encoded.
        String plain = Pattern.compile("%(\\p{XDigit}{2})")
                .matcher(value)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
        Matcher parts = parts(
                TICKET,
                value.startsWith("PVE%") ? plain : value,
                "authTicket must look like PVE:user@realm:time::signature");
        String csrf = settings.csrfPreventionToken()
                .orElseThrow(() -> new ProviderException("authTicket needs the csrfPreventionToken that came with it"));
        return new Ticket(
                parts.group(1),
                parts.group(),
                redactor.add(csrf),
                Instant.ofEpochSecond(Long.parseLong(parts.group(2), 16)));
    }

    private static Matcher parts(Pattern form, String text, String otherwise) {
        Matcher parts = form.matcher(text);
        if (!parts.matches()) {
            throw new ProviderException(otherwise);
        }
        return parts;
    }

    /** Who the server takes us for: {@code user@realm}, with {@code !name} for a token. */
    String user() {
        return user;
    }

    List<Map.Entry<String, String>> headers() {
        if (settings.apiToken().isPresent()) {
            return List.of(Map.entry(
                    "Authorization", "PVEAPIToken=" + settings.apiToken().get()));
        }
        return Turns.holding(lock, this::ticketHeaders);
    }

    private List<Map.Entry<String, String>> ticketHeaders() {
        // Trying a refused password again for every resource could lock the account.
        if (refusal.isPresent()) {
            throw refusal.get();
        }
        try {
            ticket = ticket.flatMap(this::fresh).or(() -> Optional.of(logIn()));
            return ticket.orElseThrow().headers();
        } catch (ProxmoxException e) {
            refusal = Optional.of(e).filter(error -> error.is(ProxmoxException.Kind.UNAUTHENTICATED));
            throw e;
        }
    }

    /** Notes that the server refused these headers. True if a new login may help. */
    boolean forget(List<Map.Entry<String, String>> refused) {
        return withPassword
                && Turns.holding(lock, () -> {
                    ticket = ticket.filter(held -> !held.headers().equals(refused));
                    return true;
                });
    }

    /** A live ticket serves as the password for its successor, with no second factor. */
    private Optional<Ticket> fresh(Ticket held) {
        if (held.issued().plus(RENEW_AFTER).isAfter(clock.get())) {
            return Optional.of(held);
        }
        try {
            return Optional.of(ticketIn(server.apply(credentials(held.value()))));
        } catch (ProxmoxException e) {
            if (withPassword && e.is(ProxmoxException.Kind.UNAUTHENTICATED)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private Ticket logIn() {
        JsonNode reply = server.apply(credentials(settings.password().orElseThrow()));
        if (!Loose.flag(reply.path("NeedTFA"))) {
            return ticketIn(reply);
        }
        String code = settings.otp()
                .orElseThrow(() -> new ProxmoxException(
                        ProxmoxException.Kind.UNAUTHENTICATED,
                        user + " has a second factor; use an apiToken, or set otp to a fresh code",
                        ""));
        return ticketIn(server.apply(credentials(code.contains(":") ? code : "totp:" + code)
                .set("tfa-challenge", redactor.add(reply.path("ticket").asText()))));
    }

    private Params credentials(String password) {
        return Params.of("username", user).set("password", password);
    }

    private Ticket ticketIn(JsonNode reply) {
        return new Ticket(
                user,
                redactor.add(reply.path("ticket").asText()),
                redactor.add(reply.path("CSRFPreventionToken").asText()),
                clock.get());
    }
}
