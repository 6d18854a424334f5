package dev.purlin.proxmox.realm;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Trimmed;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;

@Doc("A realm whose users log in through an OpenID Connect provider.")
@ImportId("<realm>")
@Present
record Openid(
        @Inline Realm common,

        @Doc("The provider's issuer URL.") @As(Trimmed.Line.class) @Range(max = 256)
        String issuerUrl,

        @Doc("The ID that the provider knows Proxmox VE by.")
        @As(Unescaped.class)
        @Param(via = Unescaped.class)
        @Range(max = 256)
        String clientId,

        @Doc("The client's secret. It is never read back.")
        @Secret
        @Kept
        @As(Trimmed.Line.class)
        @Range(max = 256)
        @Param(Openid.KEY)
        Optional<String> clientKey,

        @Doc("The client's secret, under the name that goes with `clientKeyWoVersion`.")
        @Secret
        @Kept
        @As(Trimmed.Line.class)
        @Range(max = 256)
        @Param(Openid.KEY)
        Optional<String> clientKeyWo,

        @Doc("A change to this number sends `clientKeyWo` again.") @Kept
        Optional<Integer> clientKeyWoVersion,

        @Doc("The claim that becomes a user's name, such as `subject`, `username` or `email`.")
        @Replaces
        @As(Trimmed.Line.class)
        Optional<String> usernameClaim,

        @Doc("Whether a user is created at their first login.") @Shared @Default("false")
        boolean autocreate,

        @Doc("The claim that lists a user's groups.") Optional<String> groupsClaim,

        @Doc("Whether the groups that the claim lists are created.") @Shared @Default("false")
        boolean groupsAutocreate,

        @Doc("Whether each login replaces a user's groups instead of adding to them.") @Shared @Default("false")
        boolean groupsOverwrite,

        @Doc("The scopes to ask for, with spaces between them; `email profile` by default.")
        @Shared(unset = Openid.SCOPES)
        @Present
        @As(Trimmed.Line.class)
        @Param(absent = Openid.SCOPES)
        Optional<String> scopes,

        @Doc("What the provider asks of the user, such as `none`, `login`, `consent` or `select_account`.")
        Optional<String> prompt,

        @Doc("The authentication context classes to ask for, with commas between them.")
        Optional<String> acrValues,

        @Doc("The audiences to accept besides `clientId`, with commas between them.")
        Optional<String> audiences,

        @Doc("Whether claims are also fetched from the userinfo endpoint, as they are by default.")
        @Shared(unset = "true")
        @Present
        @Exact
        @Param(absent = "1")
        Optional<Boolean> queryUserinfo)
        implements Checked {

    static final String KEY = "client-key";
    static final String SCOPES = "email profile";

    @Override
    public void check(Problems problems) {
        Realm.checkNotBlank("issuerUrl", issuerUrl, problems);
        Realm.checkNotBlank("clientId", clientId, problems);
        problems.atMostOne("clientKey", "clientKeyWo");
        if (clientKeyWoVersion.isPresent() && clientKeyWo.isEmpty()) {
            problems.add("clientKeyWoVersion", "has no effect without clientKeyWo; set that too");
        }
    }
}
