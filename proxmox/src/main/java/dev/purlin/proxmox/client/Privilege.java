package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One of some privileges, on one of some paths. The first of each is the least.
 *
 * @param paths one that ends in a slash stands for a name that is not known yet
 * @param lead words to put before the mend, in place of the usual ones
 */
public record Privilege(
        Proxmox proxmox, Supplier<String> blamed, List<String> paths, List<String> names, Check check, String lead)
        implements Need {
    /** Provided by a change that may give anyone more privileges. */
    public static final Address ANYONES = grantedTo("");

    /** How Proxmox is asked. */
    public enum Check {
        /** About each path. */
        BY_PATH,
        /** For all new guests at once, since each has a path of its own. */
        NEW_GUEST,
        /** The same for a guest whose predecessor takes the grants on their path with it. */
        GUEST_MADE_ANEW,
        /** Not at all, since other grants may do too. {@code purlin privileges} lists it. */
        NEVER
    }

    public static Privilege on(Proxmox proxmox, String path, String... names) {
        return new Privilege(
                proxmox, () -> "", List.of(path.replaceFirst("//.*", "/")), List.of(names), Check.BY_PATH, "");
    }

    /** Provided by a change that gives this user or token more privileges. */
    public static Address grantedTo(String holder) {
        return Address.of("privileges of", holder);
    }

    public Privilege listed() {
        return new Privilege(proxmox, blamed, paths, names, Check.NEVER, lead);
    }

    public Privilege askedBy(Supplier<String> property) {
        return new Privilege(proxmox, property, paths, names, check, lead);
    }

    public Privilege orOn(String path) {
        return new Privilege(
                proxmox, blamed, Stream.concat(paths.stream(), Stream.of(path)).toList(), names, check, lead);
    }

    /** The same for any name in the last place of its path. */
    public Privilege onAnyName() {
        return new Privilege(proxmox, blamed, List.of(paths.get(0).replaceFirst("[^/]+/?$", "")), names, check, lead);
    }

    public Privilege saying(String words) {
        return new Privilege(proxmox, blamed, paths, names, check, words);
    }

    @Override
    public String property() {
        return blamed.get();
    }

    @Override
    public boolean isRefusedAtOnce() {
        return true;
    }

    @Override
    public Optional<Lack> lack(Look look) {
        String user = proxmox.user();
        if (check == Check.NEVER
                || isHeld(look)
                || look.awaits(ANYONES, grantedTo(user), grantedTo(user.replaceFirst("![^!@]*$", "")))) {
            return Optional.empty();
        }
        String path = paths.get(0).replaceFirst("(?<=.)/$", "");
        String privilege = String.join(" or ", names) + " on " + path;
        String gone = check == Check.GUEST_MADE_ANEW ? " once the grants on the old guest have gone with it" : "";
        return Optional.of(Lack.of(
                lead.isEmpty()
                        ? "needs " + privilege + ", which " + user + " lacks" + gone
                        : lead + " grant " + privilege + " to " + user));
    }

    /** True also if it cannot be told yet. */
    public boolean isHeld(Look look) {
        return proxmox.isRoot()
                || paths.stream()
                        .anyMatch(path -> (check != Check.BY_PATH && path.startsWith("/vms/"))
                                ? isInherited(look, path)
                                : (isOpen(path) || isHeldOn(look, path)));
    }

    public static boolean isOpen(String path) {
        return path.length() > 1 && path.endsWith("/");
    }

    private boolean isHeldOn(Look look, String path) {
        JsonNode held = look.once(
                "privileges on " + path,
                () -> proxmox.at("access/permissions").with("path", path).get());
        return held.valueStream().anyMatch(own -> names.stream().anyMatch(own::has));
    }

    /** Proxmox's list of all paths says which privileges propagate. Without an ID, any that has grants may be the one. */
    private boolean isInherited(Look look, String path) {
        JsonNode all =
                look.once("privileges", () -> proxmox.at("access/permissions").get());
        Predicate<JsonNode> grants = own -> names.stream().anyMatch(own::has);
        if (all.has(path) && check == Check.NEW_GUEST) {
            return grants.test(all.get(path));
        }
        return names.stream().anyMatch(name -> Loose.flag(all.path("/vms").path(name)))
                || (isOpen(path)
                        && all.propertyStream()
                                .anyMatch(own -> own.getKey().startsWith(path) && grants.test(own.getValue())));
    }
}
