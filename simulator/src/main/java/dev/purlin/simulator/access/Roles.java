package dev.purlin.simulator.access;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Privileges, and the built-in and custom roles that bundle them. */
final class Roles {
    /** A subject's privileges, by the least role that has them. */
    private record Subject(String name, String root, String admin, String user, String audit) {}

    private static final List<Subject> SUBJECTS = List.of(
            new Subject(
                    "VM",
                    "",
                    "Config.Disk Config.CPU Config.Memory Config.Network Config.HWType Config.Options Allocate Clone"
                            + " GuestAgent.Unrestricted Migrate Monitor Replicate Snapshot Snapshot.Rollback",
                    "Config.CDROM Config.Cloudinit Console Backup GuestAgent.FileRead GuestAgent.FileSystemMgmt"
                            + " GuestAgent.FileWrite PowerMgmt",
                    "Audit GuestAgent.Audit"),
            new Subject("Sys", "PowerMgmt Modify Incoming AccessNetwork", "Console Syslog", "", "Audit"),
            new Subject("Datastore", "", "Allocate AllocateTemplate", "AllocateSpace", "Audit"),
            new Subject("SDN", "", "Allocate", "Use", "Audit"),
            new Subject("Pool", "", "Allocate", "Audit", "Audit"),
            new Subject("Mapping", "", "Modify", "Use", "Audit"));

    final Map<String, Set<String>> privileges = new TreeMap<>();
    private final Set<String> builtIn;

    Roles(Cluster cluster) {
        List<String> users = List.of("User.Modify", "Group.Allocate", "Realm.AllocateUser");
        grant(users, "Administrator", "PVEAdmin", "PVEUserAdmin");
        grant(List.of("Realm.Allocate", "Permissions.Modify"), "Administrator");
        grant(List.of("VM.Clone", "VM.Audit"), "PVETemplateUser");
        grant(List.of(), "NoAccess");
        for (Subject subject : SUBJECTS) {
            String role = "PVE" + subject.name();
            grant(named(subject, subject.root()), "Administrator");
            grant(
                    named(subject, subject.admin(), subject.user(), subject.audit()),
                    "Administrator",
                    "PVEAdmin",
                    role + "Admin");
            grant(named(subject, subject.audit()), "PVEAuditor");
            if (!subject.user().isEmpty()) {
                grant(named(subject, subject.user(), subject.audit()), role + "User");
            }
        }
        of("PVEAdmin").remove("Mapping.Modify");
        String otherVersion = cluster.majorVersion() < 9 ? "VM\\.(GuestAgent.*|Replicate)" : "VM\\.Monitor";
        privileges.values().forEach(role -> role.removeIf(privilege -> privilege.matches(otherVersion)));
        builtIn = Set.copyOf(privileges.keySet());
    }

    Set<String> of(String role) {
        return ApiError.found(privileges.get(role), "role '" + role + "' does not exist");
    }

    Set<String> allPrivileges() {
        return of("Administrator");
    }

    boolean isBuiltIn(String role) {
        return builtIn.contains(role);
    }

    private static List<String> named(Subject subject, String... lists) {
        return Json.split(String.join(" ", lists)).stream()
                .map(name -> subject.name() + "." + name)
                .toList();
    }

    private void grant(List<String> granted, String... roles) {
        for (String role : roles) {
            privileges.computeIfAbsent(role, key -> new TreeSet<>()).addAll(granted);
        }
    }
}
