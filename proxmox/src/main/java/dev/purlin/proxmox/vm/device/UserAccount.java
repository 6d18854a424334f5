package dev.purlin.proxmox.vm.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.format.Unescaped;
import dev.purlin.proxmox.guest.SshKeys;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;

/** The user that cloud-init sets up. */
public record UserAccount(
        @Doc("The public SSH keys that may log in.") @Shared @As(SshKeys.class)
        List<String> keys,

        @Doc("The password, plain or hashed. Proxmox never shows it again.") @Secret @Kept @As(Forms.Password.class)
        Optional<String> password,

        @Doc("The user's name; by default the image's own.") @Shared @As(Unescaped.class)
        Optional<String> username) {
    public static final String PASSWORD = "cipassword";

    static Optional<UserAccount> read(Config config, Optional<UserAccount> known) {
        List<String> stored = SshKeys.lines(List.of(decode(config.text("sshkeys", ""))));
        // One declared element may hold several keys.
        List<String> keys = known.map(UserAccount::keys)
                .filter(own -> SshKeys.lines(own).equals(stored))
                .orElse(stored);
        return Defaults.unless(new UserAccount(
                keys,
                known.flatMap(UserAccount::password),
                config.text("ciuser").map(Unescaped::ungarbled)));
    }

    void write(Settings out) {
        String joined = String.join("\n", SshKeys.lines(keys));
        out.set("ciuser", username.map(String::strip).map(Unescaped::stored))
                .set("sshkeys", URLEncoder.encode(joined, UTF_8).replace("+", "%20"))
                .offer(PASSWORD, password.map(new Forms.Password()::canonical));
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
