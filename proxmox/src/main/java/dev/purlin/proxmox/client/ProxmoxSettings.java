package dev.purlin.proxmox.client;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.Optional;

@Doc("Where Proxmox VE is and how to log in to it.")
public record ProxmoxSettings(
        @Doc("The API's URL, such as `https://pve.example.com:8006/`. Also `PROXMOX_VE_ENDPOINT`.")
        Optional<String> endpoint,

        @Doc("An API token, as `user@realm!name=secret`. It wins over other credentials. Also `PROXMOX_VE_API_TOKEN`.")
        @Secret
        Optional<String> apiToken,

        @Doc("A ticket from an earlier login. It wins over a password. Also `PROXMOX_VE_AUTH_TICKET`.") @Secret
        Optional<String> authTicket,

        @Doc("The CSRF token that came with `authTicket`. Also `PROXMOX_VE_CSRF_PREVENTION_TOKEN`.") @Secret
        Optional<String> csrfPreventionToken,

        @Doc("The user with the realm, such as `root@pam`. Also `PROXMOX_VE_USERNAME`.")
        Optional<String> username,

        @Doc("The user's password. Also `PROXMOX_VE_PASSWORD`.") @Secret
        Optional<String> password,

        @Doc("A one-time code for the user's second factor. Also `PROXMOX_VE_OTP`.")
        @Obsolete("A code is soon out of date; use `apiToken` or `authTicket`.")
        @Secret
        Optional<String> otp,

        @Doc("Accepts any server certificate. Also `PROXMOX_VE_INSECURE`.")
        Optional<Boolean> insecure,

        @Doc("The oldest TLS version to accept; by default 1.3. Also `PROXMOX_VE_MIN_TLS`.")
        @OneOf({"1.0", "1.1", "1.2", "1.3"})
        Optional<String> minTls,

        @Doc("How to reach nodes over SSH, for the little that the API cannot do.")
        Optional<Ssh> ssh,

        @Doc("The folder for temporary files. Also `PROXMOX_VE_TMPDIR`.")
        Optional<String> tmpDir,

        @Doc("Gives a guest that names no ID a random one instead of the lowest free one.")
        Optional<Boolean> randomVmIds,

        @Doc("The lowest random guest ID; by default 10000.") @Range(min = 100, max = 999_999_999)
        Optional<Integer> randomVmIdStart,

        @Doc("The highest random guest ID; by default 99999.") @Range(min = 100, max = 999_999_999)
        Optional<Integer> randomVmIdEnd,

        @Doc(ON_CONFLICT) @OneOf({"fail", "overwrite"}) Optional<String> onConflict,

        @Doc(PREFLIGHT) @OneOf({"warn", "fail", "off"}) Optional<String> preflight,

        @Doc(
                "A storage to back a guest up to before it or one of its volumes is destroyed. Also `PURLIN_SAFETY_BACKUP`.")
        Optional<String> safetyBackup,

        @Doc(
                "Tags, separated by commas. Guests that share one restart for an update one at a time. Also `PURLIN_RESTART_GROUPS`.")
        Optional<String> restartGroups,

        @Doc(
                "How long a guest of such a group must have been back before the next goes, as in `30s`. Also `PURLIN_RESTART_SETTLE`.")
        @As(GoDuration.class)
        Optional<String> restartSettle,

        @Doc(
                "Migrates a container whose `nodeName` changes, unless it sets `migrate` itself. Also `PURLIN_MIGRATE_CONTAINERS`.")
        Optional<Boolean> migrateContainers,

        @Unlisted Optional<VirtualEnvironment> virtualEnvironment)
        implements Provider.Settings, Checked {

    /** Where the 5.x SDKs could put the same settings. */
    public record VirtualEnvironment(
            Optional<String> endpoint,
            @Secret Optional<String> apiToken,
            Optional<String> username,
            @Secret Optional<String> password,
            @Secret Optional<String> otp,
            Optional<Boolean> insecure,
            Optional<Ssh> ssh) {}

    /** A range of guest IDs, both ends included. */
    public record IdRange(int first, int last) {}

    @Override
    public void check(Problems problems) {
        randomIds()
                .filter(range -> range.first() > range.last())
                .ifPresent(range -> problems.add(
                        "randomVmIdStart",
                        "must not be above randomVmIdEnd, which is " + range.last(),
                        "randomVmIdEnd"));
    }

    /** Where random guest IDs come from; empty unless they are asked for. */
    public Optional<IdRange> randomIds() {
        return randomVmIds
                .filter(on -> on)
                .map(on -> new IdRange(
                        randomVmIdStart.filter(id -> id > 0).orElse(10_000),
                        randomVmIdEnd.filter(id -> id > 0).orElse(99_999)));
    }

    /** The settings in force: what is unset comes from {@code virtualEnvironment}, then from variables. */
    ProxmoxSettings resolved(Environment environment) {
        VirtualEnvironment old =
                virtualEnvironment.orElseGet(() -> Records.bind(VirtualEnvironment.class, Value.empty()));
        var variables = new Variables(environment);
        Optional<String> user = variables.or(username.or(old::username), "USERNAME");
        Optional<String> secret = variables.or(password.or(old::password), "PASSWORD");
        Ssh shell = ssh.or(old::ssh).orElseGet(() -> Records.bind(Ssh.class, Value.empty()));
        return new ProxmoxSettings(
                variables.or(endpoint.or(old::endpoint), "ENDPOINT"),
                variables.or(apiToken.or(old::apiToken), "API_TOKEN").map(String::strip),
                variables.or(authTicket, "AUTH_TICKET").map(String::strip),
                variables.or(csrfPreventionToken, "CSRF_PREVENTION_TOKEN").map(String::strip),
                user,
                secret,
                variables.or(otp.or(old::otp), "OTP"),
                variables.flag(insecure.or(old::insecure), "INSECURE"),
                variables.or(minTls, "MIN_TLS"),
                Optional.of(shell.resolved(variables, user, secret)),
                variables.or(tmpDir, "TMPDIR"),
                randomVmIds,
                randomVmIdStart,
                randomVmIdEnd,
                onConflict,
                preflight,
                environment
                        .or(safetyBackup, "PURLIN_SAFETY_BACKUP")
                        .map(String::strip)
                        .filter(name -> !name.isEmpty()),
                environment.or(restartGroups, "PURLIN_RESTART_GROUPS"),
                environment
                        .or(restartSettle, "PURLIN_RESTART_SETTLE")
                        .map(String::strip)
                        .map(ProxmoxSettings::settlingTime),
                migrateContainers.or(() -> environment.flag("PURLIN_MIGRATE_CONTAINERS")),
                Optional.empty());
    }

    private static String settlingTime(String text) {
        try {
            GoDuration.parse(text);
            return text;
        } catch (IllegalArgumentException e) {
            throw new ProviderException("restartSettle (or PURLIN_RESTART_SETTLE) " + e.getMessage(), e);
        }
    }
}
