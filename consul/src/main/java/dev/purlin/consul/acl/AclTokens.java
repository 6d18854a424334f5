package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.format.Timestamp;
import dev.purlin.kit.shape.Records;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

final class AclTokens extends Documents<AclToken> {
    /** How Consul describes the tokens that it makes when ACLs are first set up. */
    private static final Set<String> INITIAL =
            Set.of("Master Token", "Initial Management Token", "Bootstrap Token (Global Management)");

    AclTokens(Consul consul) {
        super(consul, Kind.TOKEN, AclToken.class, List.of(Links.TOKEN_POLICIES, Links.TOKEN_ROLES));
    }

    @Override
    public void review(Optional<AclToken> recorded, AclToken declared, Problems problems) {
        outOfReach(declared).ifPresent(reason -> problems.add("local", reason));
    }

    @Override
    public void delete(Ref<AclToken> ref) {
        Optional<String> reason = outOfReach(ref.known());
        if (reason.isPresent() && read(ref).isPresent()) {
            throw new ProviderException("local " + reason.get());
        }
        if (ref.fingerprint().recorded().isEmpty() || read(ref).isPresent()) {
            super.delete(ref);
        }
    }

    /** A program may choose the ID, so another token may get it later. */
    @Override
    boolean isOwn(Ref<AclToken> ref, JsonNode live) {
        return ref.fingerprint()
                .recognises(
                        "the ACL token " + ref.id(),
                        Timestamp.parse(live.path("CreateTime").asText()).toString());
    }

    /** Consul reads a token in the datacenter that a request names, but writes it in the agent's. */
    private Optional<String> outOfReach(AclToken token) {
        return token.local()
                .filter(local -> local)
                .flatMap(local -> consul.scope().datacenter())
                .filter(datacenter -> !datacenter.equals(consul.agentDatacenter()))
                .map(datacenter ->
                        "tokens of " + datacenter + " can be written only through an agent there; set address to one");
    }

    @Override
    public Optional<Existing> existing(AclToken declared) {
        return declared.accessorId()
                .filter(id -> !id.isEmpty() && store(declared).find(id).isPresent())
                .map(id -> Existing.refused(
                        "the accessorId " + id + " is already in use",
                        "choose another, or import the token by that ID"));
    }

    @Override
    String insert(Store store, Create<AclToken> create, ObjectNode body) {
        AclToken token = create.declared();
        // With an ID of our own, the token can be found again if the reply is lost.
        Optional<String> chosen = token.accessorId().filter(id -> !id.isEmpty());
        String accessor = chosen.orElseGet(() -> UUID.randomUUID().toString());
        body.put("AccessorID", accessor);
        secretOf(token).ifPresent(secret -> body.put("SecretID", secret));
        token.timeToLive().ifPresent(ttl -> body.put("ExpirationTTL", ttl));
        return kind.keyOf(store.create(body, () -> {
            try {
                return store.find(accessor).filter(live -> chosen.isEmpty() || isSame(live, token));
            } catch (ProviderException e) {
                // A credential that may exist must not be forgotten, and a random ID can be nobody else's.
                if (chosen.isEmpty()) {
                    create.exists(accessor);
                }
                throw e;
            }
        }));
    }

    /** The time that Consul works out from a time to live is an output, and no input that has drifted. */
    @Override
    AclToken decode(JsonNode live, List<AclToken> spellings) {
        AclToken token = super.decode(live, spellings);
        return spellings.get(0).timeToLive().isEmpty()
                ? token
                : Records.with(
                        Records.with(token, "expiresAt", token.expirationTime()), "expirationTime", Optional.empty());
    }

    /** Consul refuses an update that would move the time. */
    @Override
    ObjectNode encode(JsonNode live, AclToken token) {
        ObjectNode object = super.encode(live, token);
        return token.timeToLive().isPresent() && live.has("ExpirationTime")
                ? object.set("ExpirationTime", live.get("ExpirationTime"))
                : object;
    }

    @Override
    public Optional<String> lapsed(AclToken recorded) {
        return recorded.expiresAt()
                .filter(time -> OffsetDateTime.parse(time).toInstant().isBefore(Instant.now()))
                .map(time -> "expirationTtl");
    }

    /** No two tokens can have one secret. */
    @Override
    public boolean collides(AclToken recorded, AclToken declared) {
        return secretOf(declared).isPresent() && secretOf(declared).equals(secretOf(recorded));
    }

    @Override
    Store store(AclToken known) {
        return new Store(consul.in(known), known.local().orElse(false) ? Kind.LOCAL_TOKEN : Kind.TOKEN);
    }

    @Override
    boolean isBuiltIn(JsonNode token) {
        return super.isBuiltIn(token)
                || INITIAL.contains(token.path("Description").asText())
                || !token.path("AuthMethod").asText().isEmpty();
    }

    private boolean isSame(JsonNode live, AclToken token) {
        return matches(live, token)
                && secretOf(token).map(live.path("SecretID").asText()::equals).orElse(true);
    }

    private static Optional<String> secretOf(AclToken token) {
        return token.secretId().filter(secret -> !secret.isEmpty());
    }
}
