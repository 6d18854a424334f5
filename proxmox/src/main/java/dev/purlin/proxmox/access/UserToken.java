package dev.purlin.proxmox.access;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.proxmox.client.EpochSeconds;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Escaped;
import java.util.Optional;

@Doc("An API token of a user. Proxmox shows its secret only once, so an imported token has no `value`.")
@ImportId("<userId>!<tokenName>")
public record UserToken(
        @Doc("The user with the realm.") @Key @Replaces String userId,

        @Doc("The token's name.") @Key @Replaces @Param("tokenid")
        String tokenName,

        @Doc("What the token is for.") @As(Escaped.class) Optional<String> comment,

        @Doc("When it expires, in RFC 3339 form.")
        @As(EpochSeconds.class)
        @Param(value = "expire", via = EpochSeconds.class, absent = "0")
        Optional<String> expirationDate,

        @Doc("Limits the token to the rights granted to it; otherwise it has all of its user's.")
        @Default("true")
        @Present
        @Param(value = "privsep", absent = "1")
        boolean privilegesSeparation,

        @Doc("The whole token, as `apiToken` takes it.") @Output(stable = true) @Secret @Kept
        Optional<String> value)
        implements Checked {

    @Override
    public void check(Problems problems) {
        if (!tokenName.matches("[A-Za-z][\\w.-]+")) {
            problems.add(
                    "tokenName", "must be a letter followed by at least one letter, digit, dot, hyphen or underscore");
        }
    }
}
