package dev.purlin.proxmox.vm.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.guest.Description;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The user that cloud-init sets up. */
public record UserAccount(
        @Doc("The public SSH keys that may log in.") @Shared @As(Description.class)
        List<String> keys,

        @Doc("The password, plain or hashed. Proxmox never shows it again.") @Secret @Kept @As(Forms.Password.class)
        Optional<String> password,

        @Doc("The user's name; by default the image's own.") @Shared
        Optional<String> username) {
    public static final String PASSWORD = "cipassword";

    static Optional<UserAccount> read(Config config, Optional<UserAccount> known) {
        List<String> stored = lines(Stream.of(decode(config.text("sshkeys", ""))));
        // One declared element may hold several keys.
        List<String> keys = known.map(UserAccount::keys)
                .filter(own -> lines(own.stream()).equals(stored))
                .orElse(stored);
        return Defaults.unless(new UserAccount(keys, known.flatMap(UserAccount::password), config.text("ciuser")));
    }

    void write(Settings out) {
        String joined = String.join("\n", lines(keys.stream()));
        out.set("ciuser", username)
                .set("sshkeys", URLEncoder.encode(joined, UTF_8).replace("+", "%20"))
                .offer(PASSWORD, password.map(new Forms.Password()::canonical));
    }

    private static List<String> lines(Stream<String> texts) {
        return texts.flatMap(String::lines)
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
