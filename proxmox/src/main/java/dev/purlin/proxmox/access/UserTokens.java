package dev.purlin.proxmox.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Change;
import dev.purlin.kit.Create;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Listed;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Section.Trait;
import dev.purlin.proxmox.client.Sections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

final class UserTokens extends Sections<UserToken> {
    private static final int MOST_LOST_REPLIES = 10;

    UserTokens(Proxmox proxmox) {
        super(
                proxmox,
                Section.of(
                        UserToken.class, "token", "access/users/{userId}/token", Trait.CREATED_AT_NAME, Trait.BLANKS));
    }

    @Override
    protected String id(UserToken token) {
        return token.userId() + "!" + token.tokenName();
    }

    @Override
    public Ref<UserToken> locate(Ref<UserToken> given) {
        int mark = given.id().lastIndexOf('!');
        if (mark < 0) {
            throw new ProviderException("the ID must look like <userId>!<tokenName>");
        }
        return given.with("userId", given.id().substring(0, mark))
                .with("tokenName", given.id().substring(mark + 1));
    }

    @Override
    public String create(Create<UserToken> create) {
        try {
            return super.create(create);
        } catch (ProxmoxException e) {
            throw isForLackOfUser(e, create.declared())
                    ? new ProviderException(
                            "there is no user " + create.declared().userId() + "; create it, or correct userId")
                    : e;
        }
    }

    @Override
    protected Optional<JsonNode> fetch(UserToken known) {
        try {
            return super.fetch(known);
        } catch (ProxmoxException e) {
            if (isForLackOfUser(e, known)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** To all but root's own login, Proxmox denies the tokens of a missing user. Only the user's URL says why. */
    private boolean isForLackOfUser(ProxmoxException refusal, UserToken token) {
        return refusal.is(ProxmoxException.Kind.DENIED)
                && proxmox.at("access/users/{}", token.userId()).find().isEmpty();
    }

    @Override
    protected void created(Create<UserToken> create, Optional<JsonNode> reply) {
        create.reached(issued(create.declared(), reply));
    }

    /** A create may have failed between taking a token away and making it anew. */
    @Override
    public void update(Update<UserToken> update) {
        if (update.resumes() && fetch(update.recorded()).isEmpty()) {
            update.reached(issued(update.declared(), issue(update.declared())));
        } else {
            super.update(update);
        }
    }

    /** The secret goes with a lost reply, and a token whose secret nobody knows is of no use. */
    private UserToken issued(UserToken token, Optional<JsonNode> first) {
        Optional<JsonNode> reply = first;
        for (int lost = 0; reply.isEmpty(); lost++) {
            if (lost == MOST_LOST_REPLIES) {
                throw new ProviderException("the reply with the secret of " + id(token)
                        + " keeps getting lost; replace this resource when the connection is sound");
            }
            item(token).delete();
            reply = issue(token);
        }
        return Records.with(
                token,
                "value",
                id(token) + "=" + proxmox.secret(reply.get().path("value").asText()));
    }

    private Optional<JsonNode> issue(UserToken token) {
        return item(token).create(creating(token), () -> fetch(token).isPresent());
    }

    @Override
    public List<Effect> reviewAccess(Change<UserToken> change) {
        return AccessReview.of(proxmox, change);
    }

    @Override
    public List<Listed> list() {
        return proxmox.at("access/users")
                .with("full", true)
                .get()
                .valueStream()
                .flatMap(user -> user.path("tokens")
                        .valueStream()
                        .map(token -> user.path("userid").asText() + "!"
                                + token.path("tokenid").asText()))
                .sorted()
                .map(id -> new Listed(id, id))
                .toList();
    }

    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return uncovered.get().stream()
                .filter(object -> !Holder.named(object.importId()).isCaller(proxmox))
                .toList();
    }

    @Override
    public boolean grantsAccess() {
        return true;
    }
}
