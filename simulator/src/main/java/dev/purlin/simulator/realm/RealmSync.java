package dev.purlin.simulator.realm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Schema;
import java.util.List;
import java.util.StringJoiner;

/** A realm's sync. It checks what Proxmox checks before it connects, and then contacts no directory. */
final class RealmSync {
    static final String DEFAULTS = "sync-defaults-options";
    static final Schema OPTIONS = Schema.of("""
            scope:users|groups|both enable-new:bool full:bool purge:bool
            remove-vanished:~((acl|properties|entry);)*(acl|properties|entry)|none~""");

    private RealmSync() {}

    /** The options as a realm stores them: sorted, and with {@code remove-vanished} for the flags that it replaced. */
    static String modernised(String text) {
        ObjectNode options = PropertyString.parse(OPTIONS, text);
        var vanished = new StringJoiner(";");
        if (options.path("full").asInt() == 1) {
            vanished.add("entry;properties");
        }
        if (options.path("purge").asInt() == 1) {
            vanished.add("acl");
        }
        if (vanished.length() > 0 && !options.has("remove-vanished")) {
            options.put("remove-vanished", vanished.toString());
        }
        return PropertyString.print(OPTIONS, options.remove(List.of("full", "purge")));
    }

    static String start(Call call, Realms realms) {
        String name = call.text("realm");
        if (!realms.config().has(name)) {
            throw ApiError.parameter("realm", "Realm does not exist.");
        }
        ObjectNode realm = realms.config().get(name);
        String type = realm.path("type").asText();
        ApiError.failIf(
                !type.equals("ldap"), "Cannot sync realm type '" + type + "'! Only LDAP/AD realms can be synced.");
        String scope = PropertyString.parse(OPTIONS, realm.path(DEFAULTS).asText())
                .setAll(call.options())
                .path("scope")
                .asText();
        if (scope.isEmpty()) {
            throw ApiError.parameter("scope", "Not passed as parameter and not defined in realm default sync options.");
        }
        boolean dry = call.flag("dry-run");
        String what = scope.equals("both") ? "users and groups" : scope;
        return call.task(dry ? "auth-realm-sync-test" : "auth-realm-sync", name, task -> {
            task.log((dry ? "(dry test run) " : "") + "starting sync for realm " + name);
            ApiError.failIf(
                    realm.has("bind_dn") && realms.password(name).isEmpty(), "missing password for realm " + name);
            task.log("got data from server, updating " + what);
            task.log(
                    dry
                            ? "NOTE: Dry test run, changes were NOT written to the configuration."
                            : "successfully updated " + what + " configuration");
        });
    }
}
