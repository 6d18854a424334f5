package dev.purlin.proxmox.acme;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Param;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

@Doc("An account at an ACME certificate authority. Only `root@pam`, logged in with a password, may manage it.")
@ImportId("<name>")
record AcmeAccount(
        @Doc("The account's name in the cluster.") @Key @Replaces @AutoName
        String name,

        @Doc("The contact's mail address; commas join several.") @As(Contacts.class)
        String contact,

        @Doc("The URL of the authority's directory; Let's Encrypt's if unset.") @Replaces @Computed(optional = true)
        Optional<String> directory,

        @Doc("The URL of the authority's terms of service. Setting it agrees to them.")
        @Replaces
        @Computed(optional = true)
        @Param(value = "tos_url", reply = "tos")
        Optional<String> tos,

        @Doc("The key's ID for external account binding.") @Secret @CreateOnly @Param
        Optional<String> eabKid,

        @Doc("The HMAC key for external account binding.") @Secret @CreateOnly @Param
        Optional<String> eabHmacKey,

        @Doc("The account's URL at the authority.") @Output(stable = true)
        Optional<String> location,

        @Doc("When the account was registered.") @Output(stable = true) @Param("account.createdAt")
        Optional<String> createdAt)
        implements Checked {

    /** Mail addresses in any order. */
    public static final class Contacts implements Format {
        @Override
        public String canonical(String text) {
            List<String> addresses = Loose.list(text);
            if (addresses.isEmpty() || !addresses.stream().allMatch(address -> address.matches("[^@:]+@[^@]+"))) {
                throw new IllegalArgumentException("must be mail addresses joined by commas, without mailto:");
            }
            return addresses.stream().sorted().collect(Collectors.joining(","));
        }
    }

    @Override
    public void check(Problems problems) {
        if (eabKid.orElse("").isEmpty() != eabHmacKey.orElse("").isEmpty()) {
            problems.add("eabKid", "and eabHmacKey go together; set both or neither", "eabHmacKey");
        }
    }
}
