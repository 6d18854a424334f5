package dev.purlin.proxmox.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One object on the host, which need not exist. */
record Item(Kind kind, String list, String id) {
    private static final Pattern GUEST = Pattern.compile("/nodes/[^/]+/(?:qemu|lxc|vzdump)(?:/([^/]+).*)?");
    private static final Pattern VOLUME = Pattern.compile(
            "(/nodes/[^/]+/storage/([^/]+))/(?:upload|download-url|oci-registry-pull|content(?:/(.+))?)");
    private static final Pattern FABRIC_NODE = Pattern.compile("/cluster/sdn/fabrics/node/([^/]+).*");

    private static Item of(Kind kind, String id) {
        return new Item(kind, kind.list(), id);
    }

    /** The objects that a write makes, changes or removes; none if that cannot be told. */
    static List<Item> touchedBy(Call call) {
        List<Item> items = new ArrayList<>(addressedBy(call));
        if (items.isEmpty() || items.stream().anyMatch(item -> item.id().isEmpty())) {
            return List.of();
        }
        Item first = items.get(0);
        call.items("rename").forEach(name -> items.add(new Item(first.kind(), first.list(), name)));
        Stream.of("newid", "target-vmid", "vms")
                .flatMap(name -> call.items(name).stream())
                .forEach(id -> items.add(of(Kind.GUEST, id)));
        if (first.list().equals("/cluster/ha/resources")) {
            items.add(0, of(Kind.GUEST, first.id()));
        } else if (first.list().equals("/cluster/replication")) {
            items.add(0, of(Kind.GUEST, first.id().replaceFirst("-.*", "")));
        } else if (Stream.of("add_storage", "add_storages")
                .anyMatch(flag -> call.parameter(flag).equals("1"))) {
            items.add(of(Kind.STORAGE, first.id()));
        }
        return items;
    }

    private static List<Item> addressedBy(Call call) {
        Matcher guest = GUEST.matcher(call.path());
        Matcher volume = VOLUME.matcher(call.path());
        Matcher fabric = FABRIC_NODE.matcher(call.path());
        if (guest.matches()) {
            return (guest.group(1) == null ? call.items("vmid") : List.of(guest.group(1)))
                    .stream().map(id -> of(Kind.GUEST, id)).toList();
        } else if (volume.matches()) {
            String name = Optional.ofNullable(volume.group(3)).orElseGet(() -> newVolume(call));
            String id = name.contains(":") || name.isEmpty() ? name : volume.group(2) + ":" + name;
            return List.of(new Item(Kind.VOLUME, volume.group(1) + "/content", id));
        } else if (fabric.matches()) {
            return List.of(of(Kind.FABRIC, fabric.group(1)));
        } else if (call.path().matches("/access/(acl|password)")) {
            return Stream.concat(
                            Stream.of("userid", "users", "tokens")
                                    .flatMap(name -> call.items(name).stream())
                                    .map(user -> of(Kind.USER, user.replaceFirst("!.*", ""))),
                            call.items("groups").stream().map(group -> of(Kind.GROUP, group)))
                    .toList();
        }
        return Kind.ALL.stream().flatMap(kind -> in(kind, call).stream()).toList();
    }

    private static Optional<Item> in(Kind kind, Call call) {
        Matcher path = Pattern.compile("(" + kind.list().replace("*", "[^/]+") + ")(?:/([^/]+).*)?", Pattern.DOTALL)
                .matcher(call.path());
        if (!path.matches()) {
            return Optional.empty();
        }
        String id = path.group(2) == null ? call.parameter(kind.parameter()) : path.group(2);
        return Optional.of(new Item(kind, path.group(1), Kind.bare(id)));
    }

    /** Proxmox replaces what it does not like in a file's name. */
    private static String newVolume(Call call) {
        String name = call.parameter("filename").replaceFirst(".*[/\\\\]", "").replaceAll("[^\\w.-]", "_");
        if (name.isEmpty()) {
            return "";
        } else if (call.path().endsWith("/content")) {
            return name.contains(".") ? call.parameter("vmid") + "/" + name : name;
        }
        return call.path().endsWith("/oci-registry-pull")
                ? "vztmpl/" + name + ".tar"
                : call.parameter("content") + "/" + name;
    }

    /** Case is ignored here as it is in {@link #exists}, so no stranger differs from a test's own object by case alone. */
    boolean mayBe(Item other) {
        return kind.equals(other.kind) && list.equals(other.list) && id.equalsIgnoreCase(other.id);
    }

    boolean exists(Upstream host) {
        return kind.find(host, list, id).isPresent();
    }

    void remove(Upstream host) {
        kind.find(host, list, id)
                .ifPresent(row -> kind.removal()
                        .remove(host, list + "/" + row.path(kind.key()).asText(), row));
    }

    @Override
    public String toString() {
        return kind.equals(Kind.GUEST) ? "guest " + id : list + "/" + id;
    }
}
