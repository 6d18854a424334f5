package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.ProviderException;
import java.util.Locale;

/**
 * A kind of object that Consul reads and writes whole, with no check-and-set.
 *
 * @param key the field whose value follows the path in the object's URL
 * @param needs the edition that has this kind; empty if every server does
 */
public record Kind(String noun, String path, String listing, String key, Home home, String needs) {
    /** The datacenter that holds the original. */
    public enum Home {
        PRIMARY,
        OWN,
        /** The primary, unless the object says that it is local. */
        EITHER
    }

    public static final Kind POLICY = new Kind("ACL policy", "acl/policy", "acl/policies", "ID", Home.PRIMARY, "");
    public static final Kind ROLE = new Kind("ACL role", "acl/role", "acl/roles", "ID", Home.PRIMARY, "");
    static final Kind TOKEN = token(Home.EITHER);
    static final Kind LOCAL_TOKEN = token(Home.OWN);
    static final Kind AUTH_METHOD =
            new Kind("auth method", "acl/auth-method", "acl/auth-methods", "Name", Home.OWN, "");
    static final Kind BINDING_RULE =
            new Kind("binding rule", "acl/binding-rule", "acl/binding-rules", "ID", Home.OWN, "");

    private static Kind token(Home home) {
        return new Kind("ACL token", "acl/token", "acl/tokens", "AccessorID", home, "");
    }

    /** Whether the listing has all of each object. That of policies lacks the rules. */
    boolean isListedWhole() {
        return path.matches("acl/(role|token|binding-rule)");
    }

    String keyOf(JsonNode object) {
        return object.path(key).asText();
    }

    /** What a resource that makes an object of this kind provides. */
    Address named(String name) {
        return Address.of(path, name.toLowerCase(Locale.ROOT));
    }

    ProviderException missing(String name) {
        return new ProviderException("there is no " + noun + " " + name);
    }
}
