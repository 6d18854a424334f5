package dev.purlin.simulator.realm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Type;
import java.util.Map;
import java.util.stream.Stream;

/** {@code /access/domains}, for LDAP and OpenID realms. */
public final class RealmRoutes {
    private static final String ALL = "/access/domains";
    private static final String ONE = ALL + "/{realm}";
    private static final String ID = "realm!:pve-realm(..32)";
    private static final String URI_TEXT = ":~[^\\x00-\\x1F\\x7F <>#\"]*~";
    private static final Schema LDAP = Schema.of(
            """
            server1!:address(..256) server2:address(..256) port:int(1..65535) base_dn!:string(..256)
            user_attr!:~\\S{2,}~(..256) bind_dn:string(..256) password mode:ldap|ldaps|ldap+starttls secure:bool
            sslversion:tlsv1|tlsv1_1|tlsv1_2|tlsv1_3 verify:bool capath cert certkey filter:string(..2048)
            sync_attributes:~\\w+=[^,]+(,\\s*\\w+=[^,]+)*~ user_classes:attribute-list group_dn:string(..256)
            group_name_attr:attribute(..256) group_filter:string(..2048) group_classes:attribute-list
            sync-defaults-options:sync-options case-sensitive:bool""",
            Map.of(
                    "attribute",
                    Type.format(
                            text -> text.matches("[a-zA-Z0-9]+"),
                            "value '%s' does not look like a simple ldap attribute name"),
                    "sync-options",
                    Type.properties(RealmSync.OPTIONS)));
    private static final Schema OPENID_8 = Schema.of("""
            issuer-url!:string(..256) client-id!:string(..256) client-key:string(..256) autocreate:bool
            username-claim^ prompt:~\\S+~ scopes acr-values""" + URI_TEXT);
    private static final Schema OPENID_9 = OPENID_8.and("""
            groups-claim:~[A-Za-z0-9._-]+~(..256) groups-autocreate:bool groups-overwrite:bool query-userinfo:bool
            audiences""" + URI_TEXT);

    private final Realms realms;

    private RealmRoutes(Realms realms) {
        this.realms = realms;
    }

    public static void register(Routes routes, Cluster cluster) {
        Realms realms = cluster.part(Realms.class);
        new RealmRoutes(realms).serve(routes, cluster.majorVersion() >= 9 ? OPENID_9 : OPENID_8);
        routes.post(ONE + "/sync")
                .needs("/access/realm/{realm}", "Realm.AllocateUser")
                .needs("/access/groups", "User.Modify")
                .takes(RealmSync.OPTIONS.and(ID + " dry-run:bool"))
                .returns(call -> RealmSync.start(call, realms));
    }

    private void serve(Routes routes, Schema openid) {
        SectionRoutes domains = new SectionRoutes(realms.config(), ID)
                .keys(Schema.of("default:bool comment:string(..4096)"))
                .type("ldap", LDAP)
                .type("openid", openid)
                .secrets("password")
                .duplicate("domain '%s' already exists")
                .locked("file-domains_cfg", "")
                .deletesFreely()
                .missingAtUpdate(ApiError.at("cannot lookup undefined type!", "API2/Domains.pm line 261"))
                .onCreate(this::store)
                .onUpdate(this::store)
                .onDelete((call, id, realm) -> realms.passwords.remove(id))
                .onRead((call, id, realm) -> {
                    realm.remove("realm");
                    if (id.equals("pam")) {
                        realm.put("plugin", "PVE::Auth::PAM");
                    }
                });
        routes.get(ALL).anyUser().returns(call -> index());
        routes.get(ONE)
                .needsAny("/access/realm", "Realm.Allocate", "Sys.Audit")
                .takes(ID)
                .returns(domains::read);
        allocating(routes.post(ALL))
                .takes(domains.createSchema())
                .does(call -> ApiError.prefixed("add auth server failed", () -> domains.create(call)));
        allocating(routes.put(ONE))
                .takes(domains.updateSchema())
                .does(call -> ApiError.prefixed("update auth server failed", () -> {
                    ApiError.failIf(call.options().isEmpty() && !call.has("delete"), "no options specified");
                    domains.update(call);
                    realms.restoreBuiltIn();
                }));
        allocating(routes.delete(ONE))
                .takes(ID)
                .does(call -> ApiError.prefixed("delete auth server failed", () -> {
                    String id = call.text("realm");
                    ApiError.failIf(!realms.config().has(id), "authentication domain '" + id + "' does not exist");
                    domains.delete(call);
                    realms.restoreBuiltIn();
                }));
    }

    private static Route allocating(Route route) {
        return route.needs("/access/realm", "Realm.Allocate");
    }

    private Stream<ObjectNode> index() {
        return realms.config().all().entrySet().stream()
                .map(realm -> realm.getValue()
                        .deepCopy()
                        .retain("type", "comment", "default")
                        .put("realm", realm.getKey()));
    }

    private void store(Call call, String id, ObjectNode realm) {
        realm.remove("password");
        call.find(RealmSync.DEFAULTS)
                .ifPresent(options -> realm.put(RealmSync.DEFAULTS, RealmSync.modernised(options)));

        if (call.flag("default")) {
            realms.config().all().values().forEach(other -> other.remove("default"));
        }
        if (call.list("delete").contains("password")) {
            realms.passwords.remove(id);
        }
        call.find("password").ifPresent(password -> realms.passwords.put(id, password));
    }
}
