package dev.purlin.proxmox.guest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Listed;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the guests of one kind, wherever in the cluster they are. */
public record Guests(Proxmox proxmox, GuestKind kind) {
    private static final Pattern ID = Pattern.compile("(?:([^/]+)/)?(\\d{3,9})");

    /** A guest with its configuration. {@code listing} is its row in the cluster's list, which can lag behind. */
    public record Found(Guest guest, JsonNode config, Optional<JsonNode> listing) {
        /** Its pool, or the one that it is known to be in while the list leaves it out. */
        public Optional<String> pool(Optional<String> known) {
            return listing.isPresent() ? Loose.text(listing.get().path("pool")) : known;
        }
    }

    /** The guest with this ID, of whichever kind; empty only if it is proven that there is none. */
    public static Optional<Found> any(Proxmox proxmox, int id) {
        // The cluster's list lags behind a new guest.
        for (int attempt = 0; ; attempt++) {
            Optional<JsonNode> listing = row(
                    attempt == 0
                            ? proxmox.guestList().get(id)
                            : proxmox.guestList().fresh(),
                    id);
            Optional<Found> found = (listing.isPresent()
                            ? Stream.of(of(proxmox, listing.get()))
                            : everywhere(proxmox, id))
                    .flatMap(guest -> look(guest, listing).stream())
                    .findFirst();
            if (found.isPresent() || new GuestIds(proxmox).isFree(id)) {
                return found;
            }
            if (attempt > 0) {
                throw new ProviderException("the ID " + id
                        + " is in use, but no node that is online shows such a guest; try again when every node is up");
            }
        }
    }

    private static Stream<Guest> everywhere(Proxmox proxmox, int id) {
        return new GuestIds(proxmox).isFree(id)
                ? Stream.empty()
                : proxmox.onlineNodes().stream()
                        .flatMap(node -> Stream.of(GuestKind.values()).map(kind -> new Guest(proxmox, kind, node, id)));
    }

    /** The guest that a row of the cluster's list stands for. */
    public static Guest of(Proxmox proxmox, JsonNode row) {
        return new Guest(
                proxmox,
                row.path("type").asText().equals(GuestKind.VM.type) ? GuestKind.VM : GuestKind.CONTAINER,
                row.path("node").asText(),
                row.path("vmid").asInt());
    }

    public Guest on(String node, int id) {
        return new Guest(proxmox, kind, node, id);
    }

    /** Takes {@code node/ID} or a plain ID, for resources whose ID is the number and whose node is {@code nodeName}. */
    public <R extends Record> Ref<R> locate(Ref<R> given) {
        Matcher parts = parse(given.id());
        return (parts.group(1) == null ? given : given.with("nodeName", parts.group(1))).withId(parts.group(2));
    }

    /** The guest's number in a resource's ID. */
    public int number(String id) {
        return Integer.parseInt(parse(id).group(2));
    }

    private Matcher parse(String id) {
        Matcher parts = ID.matcher(id);
        if (!parts.matches()) {
            throw new ProviderException(
                    "\"" + id + "\" is not the ID of a " + kind.noun + "; write it as pve1/100, or as 100 alone");
        }
        return parts;
    }

    /**
     * The guest, in one request beside the shared list unless it is on the move; empty only if it is proven to be gone.
     *
     * @param lastSeenOn a node, or empty if none is known
     */
    public Optional<Found> find(int id, String lastSeenOn) {
        return find(id, lastSeenOn, proxmox.guestList().get(id));
    }

    /** The same for a guest whose row in the list is of no interest, so that any recent list will do. */
    Optional<Found> findConfig(int id, String lastSeenOn) {
        return find(id, lastSeenOn, proxmox.guestList().hint());
    }

    /** The same for a guest that this run has just made, which no list knows better. */
    Optional<Found> findNew(int id, String node) {
        return search(id, node, Optional.empty());
    }

    /** Whether the list has the ID, and the guest is there still. */
    boolean isListed(int id) {
        return row(proxmox.guestList().hint(), id).isPresent() && !new GuestIds(proxmox).isFree(id);
    }

    private Optional<Found> find(int id, String lastSeenOn, List<JsonNode> rows) {
        Optional<JsonNode> listing = row(rows, id)
                .flatMap(row -> isOurKind(row)
                        ? Optional.of(row)
                        : row(proxmox.guestList().fresh(), id));
        // Privileges can go with a guest, so its node may refuse to say that it is gone.
        if (listing.map(row -> !isOurKind(row)).orElseGet(() -> new GuestIds(proxmox).isFree(id))) {
            return Optional.empty();
        }
        return search(id, listing.map(row -> row.path("node").asText()).orElse(lastSeenOn), listing);
    }

    private static Optional<JsonNode> row(List<JsonNode> rows, int id) {
        return rows.stream().filter(row -> row.path("vmid").asInt() == id).findFirst();
    }

    private Optional<Found> search(int id, String first, Optional<JsonNode> listing) {
        Optional<Found> found = first.isEmpty() ? Optional.empty() : look(on(first, id), listing);
        if (found.isPresent()) {
            return found;
        }
        for (String node : proxmox.onlineNodes()) {
            found = look(on(node, id), listing);
            if (found.isPresent()) {
                return found;
            }
        }
        if (new GuestIds(proxmox).isFree(id)) {
            return Optional.empty();
        }
        throw new ProviderException("the ID " + id + " is in use, but no node that is online shows such a " + kind.noun
                + "; try again when every node is up");
    }

    private static Optional<Found> look(Guest guest, Optional<JsonNode> listing) {
        return guest.config().map(config -> new Found(guest, config, listing));
    }

    /** Every guest of this kind, to import. */
    public List<Listed> list() {
        return proxmox.guestList().fresh().stream()
                .filter(this::isOurKind)
                .sorted(Comparator.comparingLong(row -> Loose.whole(row.path("vmid"))))
                .map(row -> new Listed(
                        row.path("node").asText() + "/" + row.path("vmid").asText(),
                        Loose.text(row.path("name"))
                                .orElse(kind.type + "-" + row.path("vmid").asText())))
                .toList();
    }

    /** The IDs of the templates that the caller may see. */
    List<String> templates() {
        return proxmox.guestList().hint().stream()
                .filter(row -> isOurKind(row) && Loose.flag(row.path("template")))
                .map(row -> row.path("vmid").asText())
                .toList();
    }

    private boolean isOurKind(JsonNode row) {
        return row.path("type").asText().equals(kind.type);
    }
}
