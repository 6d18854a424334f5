package dev.purlin.proxmox.container;

import dev.purlin.kit.Words;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.ssh.Input;
import dev.purlin.proxmox.ssh.NodeShell;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One raw line of a container's configuration. The API shows these lines but cannot write them. */
record LxcOption(
        @Doc("The option, as in `lxc.mount.entry`.") @As(Name.class)
        String key,

        @Doc("Its value, which may be empty.") @As(Text.class)
        String value) {
    /** Proxmox drops a line whose key it does not know. */
    public static final class Name implements Format {
        private static final List<String> KNOWN =
                Stream.of("""
                apparmor.profile apparmor.allow_incomplete apparmor.allow_nesting apparmor.raw arch autodev cap.drop cap.keep
                console.logfile console.path devtty.dir environment environment.hooks group hook.autodev hook.clone hook.destroy
                hook.mount hook.post-stop hook.pre-mount hook.pre-start hook.start hook.stop hook.version include init.cmd
                init.cwd init.gid init.groups init.uid kmsg log.file log.level mount.auto mount.entry mount.fstab pty.max
                rootfs.mount seccomp.notify.cookie seccomp.notify.proxy seccomp.profile selinux.context signal.halt
                signal.reboot signal.stop start.auto start.delay start.order sysctl.fs.mqueue sysctl.kernel.msgmax
                sysctl.kernel.msgmnb sysctl.kernel.msgmni sysctl.kernel.sem sysctl.kernel.shm_rmid_forced sysctl.kernel.shmall
                sysctl.kernel.shmmax sysctl.kernel.shmmni tty.max uts.name""".split("\\s")).map(name -> "lxc." + name).toList();

        @Override
        public String canonical(String text) {
            if (KNOWN.contains(text) || text.matches("lxc\\.(cgroup2?|prlimit|net)\\.[a-z0-9_.-]+")) {
                return text;
            }
            throw new IllegalArgumentException(
                    switch (text) {
                        case "lxc.idmap" -> "has a property of its own; use idmaps";
                        case "lxc.environment.runtime" -> "has a property of its own; use environmentVariables";
                        default ->
                            "must be an lxc.* option that Proxmox keeps"
                                    + Words.nearest(text, KNOWN)
                                            .map(near -> "; did you mean " + near + "?")
                                            .orElse("");
                    });
        }
    }

    /** Proxmox trims a value. */
    public static final class Text implements Format {
        @Override
        public String canonical(String text) {
            if (!text.strip().matches("[ -~]*")) {
                throw new IllegalArgumentException(
                        "must be one line of ASCII text; give each line an option of its own");
            }
            return text.strip();
        }
    }

    static List<LxcOption> read(Config config) {
        return config.json()
                .path("lxc")
                .valueStream()
                .map(line -> new LxcOption(line.path(0).asText(), line.path(1).asText()))
                .filter(option -> !option.key.equals("lxc.idmap"))
                .toList();
    }

    String line() {
        return key + ": " + value.strip();
    }

    /** One edit, confined to the file's first section: those below it are pending changes and snapshots. */
    static void write(Guest guest, List<String> lines) {
        var command = new ArrayList<>(List.of("sed", "-i"));
        lines.forEach(line -> command.addAll(List.of("-e", "1i " + line.replace("\\", "\\\\"))));
        command.addAll(List.of(
                "-e",
                "0,/^\\[/{/^lxc\\.environment\\.runtime *[:=]/b;/^lxc\\./d}",
                "/etc/pve/lxc/" + guest.id() + ".conf"));
        new NodeShell(guest.proxmox(), guest.node()).run(command, Input.NONE);
    }
}
