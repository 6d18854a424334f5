package dev.purlin.simulator.acme;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The accounts at certificate authorities. Only {@code root@pam} may read or write one. */
public final class Registrations {
    private static final String LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory";
    private static final String NAME = "name:pve-configid ";

    private final Map<String, ObjectNode> accounts = new TreeMap<>();
    private int registered;

    /** Drops an account's contacts, as an authority that stores none would. */
    public void forgetContacts(String name) {
        account(name).withObjectProperty("account").remove("contact");
    }

    void requireInTask(String name) {
        ApiError.failIf(!accounts.containsKey(name), about(name, "does not exist."));
    }

    void register(Routes routes) {
        String all = "/cluster/acme/account";
        String one = all + "/{name}";
        routes.get(all).anyUser().returns(call -> accounts.keySet().stream().map(name -> Json.object("name", name)));
        routes.post(all)
                .takes(NAME + "contact!:email-list tos_url directory:~https?://.*~")
                .takes("eab-kid:string>eab-hmac-key eab-hmac-key:string>eab-kid")
                .returns(this::create);
        routes.get(one).takes(NAME).returns(call -> account(call.text("name")));
        routes.put(one)
                .takes(NAME + "contact:email-list")
                .returns(call -> call.has("contact")
                        ? change(call, "acmeupdate", name -> setContacts(account(name), call))
                        : change(call, "acmerefresh", name -> {}));
        routes.delete(one).takes(NAME).returns(call -> change(call, "acmedeactivate", accounts::remove));
    }

    private String create(Call call) {
        String name = call.find("name").orElse("default");
        if (accounts.containsKey(name)) {
            throw ApiError.parameter("name", about(name, "already exists."));
        }
        return call.task("acmeregister", "", task -> {
            ApiError.failIf(accounts.containsKey(name), about(name, "already exists."));
            String directory = call.find("directory").orElse(LETS_ENCRYPT);
            ObjectNode account = Json.object(
                            "directory", directory, "tos", call.find("tos_url").orElse(null))
                    .put("location", directory.replaceFirst("/directory$", "") + "/acme/acct/" + ++registered);
            account.putObject("account")
                    .put("status", "valid")
                    .put(
                            "createdAt",
                            Instant.ofEpochSecond(call.cluster().now()).toString());
            setContacts(account, call);
            accounts.put(name, account);
        });
    }

    private String change(Call call, String type, Consumer<String> work) {
        String name = call.text("name");
        account(name);
        return call.task(type, "", task -> {
            requireInTask(name);
            work.accept(name);
        });
    }

    private static void setContacts(ObjectNode account, Call call) {
        account.withObjectProperty("account")
                .set("contact", Json.of(call.list("contact").stream().map(address -> "mailto:" + address)));
    }

    private ObjectNode account(String name) {
        return Optional.ofNullable(accounts.get(name))
                .orElseThrow(() -> ApiError.parameter("name", about(name, "does not exist.")));
    }

    private static String about(String name, String fault) {
        return "ACME account config file '" + name + "' " + fault;
    }
}
