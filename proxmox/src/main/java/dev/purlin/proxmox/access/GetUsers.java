package dev.purlin.proxmox.access;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

@Doc("Lists the users, sorted by name. The lists run in step.")
record GetUsers() {
    record Result(
            @Doc("Always `users`.") String id,
            @Doc("The names with their realms.") List<String> userIds,
            @Doc("Who or what each is.") List<String> comments,
            @Doc("The email address of each.") List<String> emails,
            @Doc("The first name of each.") List<String> firstNames,
            @Doc("The last name of each.") List<String> lastNames,
            @Doc("Whether each may log in.") List<Boolean> enableds,

            @Doc("When each expires; the start of 1970 means never.")
            List<String> expirationDates,

            @Doc("The groups that each is in.") List<Set<String>> groups,
            @Doc("The keys for the second factor of each.") List<String> keys) {}

    static Result find(Proxmox proxmox) {
        // Only the full list has the groups.
        List<User> users = proxmox.at("access/users")
                .with("full", true)
                .get()
                .valueStream()
                .map(json -> Codec.decode(json, User.class))
                .sorted(Comparator.comparing(User::userId))
                .toList();
        List<User.Profile> profiles = users.stream().map(User::profile).toList();
        return new Result(
                "users",
                users.stream().map(User::userId).toList(),
                texts(profiles, User.Profile::comment),
                texts(profiles, User.Profile::email),
                texts(profiles, User.Profile::firstName),
                texts(profiles, User.Profile::lastName),
                profiles.stream().map(User.Profile::enabled).toList(),
                profiles.stream().map(User.Profile::expirationDate).toList(),
                profiles.stream().map(User.Profile::groups).toList(),
                texts(profiles, User.Profile::keys));
    }

    private static List<String> texts(List<User.Profile> profiles, Function<User.Profile, Optional<String>> property) {
        return profiles.stream()
                .map(profile -> property.apply(profile).orElse(""))
                .toList();
    }
}
