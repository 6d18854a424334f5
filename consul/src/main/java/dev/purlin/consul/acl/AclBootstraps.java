package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

record AclBootstraps(Consul consul) implements PlainLifecycle<AclBootstrap> {
    private static final String MANAGEMENT = "00000000-0000-0000-0000-000000000001";
    private static final Pattern RESET_INDEX = Pattern.compile("reset index: (\\d+)");

    /** A second attempt is refused if the first arrived, and the refusal has the index that a reset takes. */
    @Override
    public String create(Create<AclBootstrap> create) {
        Optional<String> chosen = create.declared().secretId().filter(secret -> !secret.isEmpty());
        ObjectNode body = Json.object();
        chosen.ifPresent(secret -> body.put("BootstrapSecret", secret));
        var lost = new AtomicBoolean();
        JsonNode token;
        try {
            token = consul.at("acl/bootstrap").unscoped().create("PUT", body, () -> {
                lost.set(true);
                return chosen.flatMap(this::management);
            });
        } catch (ConsulException e) {
            if (e.kind() != ConsulException.Kind.BOOTSTRAPPED) {
                throw e;
            }
            token = chosen.flatMap(this::management).orElseThrow(() -> refusal(e, lost.get()));
            Operation.warn(
                    "ACLs are bootstrapped already, so the management token that has this secretId is taken over");
        }
        AclBootstrap first = of(token);
        create.exists(first.accessorId());
        create.observed(first);
        AclBootstrap made =
                chosen.isEmpty() || chosen.equals(first.secretId()) ? first : exchange(first, chosen.get(), create);
        return made.accessorId();
    }

    /** Before 1.15 Consul ignores the chosen secret, so its token makes one that has it, and is deleted. */
    private AclBootstrap exchange(AclBootstrap first, String secret, Create<AclBootstrap> create) {
        ObjectNode body =
                Json.object().put("SecretID", secret).put("Description", "Bootstrap Token (Global Management)");
        body.putArray("Policies").addObject().put("ID", MANAGEMENT);
        AclBootstrap second = of(consul.as(first.secretId().orElseThrow())
                .at("acl/token")
                .unscoped()
                .create("PUT", body, () -> management(secret)));
        create.exists(second.accessorId());
        create.observed(second);
        consul.as(secret).at("acl/token", first.accessorId()).unscoped().delete();
        return second;
    }

    private static ProviderException refusal(ConsulException e, boolean lost) {
        String index = RESET_INDEX
                .matcher(e.body())
                .results()
                .findFirst()
                .map(found -> found.group(1))
                .orElse("the reset index");
        return new ProviderException(
                (lost
                                ? "ACLs are bootstrapped, but the reply with the secret was lost"
                                : "ACLs are bootstrapped already")
                        + ". If you have a management token, set secretId to its secret. Otherwise write " + index
                        + " to the file acl-bootstrap-reset in the leader's data directory, and deploy again",
                e);
    }

    private AclBootstrap of(JsonNode token) {
        return new AclBootstrap(
                Optional.of(consul.secret(token.path("SecretID").asText())),
                token.path("AccessorID").asText());
    }

    private Optional<JsonNode> management(String secret) {
        return token(secret)
                .filter(token -> token.path("Policies").findValuesAsText("ID").contains(MANAGEMENT));
    }

    private Optional<JsonNode> token(String secret) {
        try {
            return Optional.of(consul.as(secret).at("acl/token/self").unscoped().get());
        } catch (ConsulException e) {
            if (e.kind() != ConsulException.Kind.ACL_NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }

    @Override
    public Optional<AclBootstrap> read(Ref<AclBootstrap> ref) {
        String secret = ref.known()
                .secretId()
                .filter(known -> !known.isEmpty())
                .orElseThrow(() -> new ProviderException(
                        "a bootstrap cannot be imported; declare it with the token's secretId, and it is taken over"));
        return token(secret).map(this::of);
    }

    /** Its one input replaces it. */
    @Override
    public void update(Update<AclBootstrap> update) {
        update.merged();
    }

    @Override
    public void delete(Ref<AclBootstrap> ref) {
        Operation.warn("the bootstrap token " + ref.id()
                + " stays valid, so that the cluster can still be managed; keep its secret, or delete it yourself");
    }

    @Override
    public List<Need> needs(Act act, AclBootstrap bootstrap, Look look) {
        return List.of();
    }

    @Override
    public List<Address> provides(AclBootstrap declared, boolean isNew) {
        return List.of(Demands.RIGHTS);
    }

    @Override
    public List<Address> addresses(Ref<AclBootstrap> ref) {
        return List.of(Address.of(Kind.TOKEN.path(), ref.id()));
    }
}
