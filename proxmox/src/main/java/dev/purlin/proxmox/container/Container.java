package dev.purlin.proxmox.container;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.format.Unescaped;
import dev.purlin.proxmox.guest.Description;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestRecord;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Handling;
import dev.purlin.proxmox.guest.Handling.Work;
import dev.purlin.proxmox.guest.Origin;
import dev.purlin.proxmox.guest.Power;
import dev.purlin.proxmox.guest.Restore;
import dev.purlin.proxmox.guest.Startup;
import dev.purlin.proxmox.guest.Tag;
import dev.purlin.proxmox.guest.Volumes;
import dev.purlin.proxmox.guest.Whereabouts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a clone can inherit is {@link Shared}, so that leaving it out of the program is no difference. */
@Doc("An LXC container, made from an operating system's archive, from another container or from a backup.")
@ImportId({"<node>/<vmId>", "<vmId>"})
record Container(
        @Doc("The node to run on. Naming another replaces the container, unless `migrate` is set.")
        String nodeName,

        @Doc(
                "Migrates the container when `nodeName` changes, which restarts it. By default the provider's `migrateContainers` decides.")
        @Kept
        @Exact
        Optional<Boolean> migrate,

        @Doc("The container's ID; by default a free one.") @Key @Computed @Range(min = -1, max = 999_999_999)
        Optional<Integer> vmId,

        @Doc("The container to begin as a copy of.") @Named("clone") @CreateOnly
        Optional<Clone> source,

        @Doc(Restore.DOC) @CreateOnly Optional<Restore> restore,

        @Doc("The system to install, unless the container is cloned or restored.")
        @Computed(optional = true, imported = false)
        Optional<OperatingSystem> operatingSystem,

        @Doc("Maps the container's root to a user without rights on the host.") @Shared @Replaces @Default("false")
        boolean unprivileged,

        @Doc("Notes shown in the web interface.") @Shared @As(Description.class)
        Optional<String> description,

        @Doc("Labels for finding the container.") @Shared @As(Tag.class)
        Set<String> tags,

        @Doc("The pool that it belongs to.") @Shared Optional<String> poolId,

        @Doc("Stops the container and its volumes from being removed or changed.") @Default("false")
        boolean protection,

        @Doc("Whether it runs. A template never does.") @Default("true")
        boolean started,

        @Doc("Starts it when the node starts.") @Default("true")
        boolean startOnBoot,

        @Doc("Its turn when the node starts and stops.") @Shared
        Optional<Startup> startup,

        @Doc("Makes it a template. Turning this off again replaces it.") @Default("false")
        boolean template,

        @Doc("A snippet to run around starts and stops. Needs `root@pam`.") @Shared
        Optional<String> hookScriptFileId,

        @Doc("The console.") @Shared Optional<Console> console,
        @Doc("The share of the node's processors.") @Shared Optional<Cpu> cpu,
        @Doc("The share of the node's memory.") @Shared Optional<Memory> memory,

        @Doc("Kernel features to allow. All but `nesting` in an unprivileged container need `root@pam`.") @Shared
        Optional<Features> features,

        @Doc("Variables for the init process.") @Shared @As(Unescaped.Part.class)
        Map<String, String> environmentVariables,

        @Doc("Host name, addresses, DNS and root's credentials.") @Shared
        Optional<Initialization> initialization,

        @Doc("The root file system.") @Computed(optional = true) @Shared
        Optional<Disk> disk,

        @Doc("Further volumes and host directories, told apart by their paths.") @Shared
        Set<MountPoint> mountPoints,

        @Doc("The network interfaces, in the order of `initialization.ipConfigs`.") @Shared
        List<NetworkInterface> networkInterfaces,

        @Doc("Host devices to pass through. Needs `root@pam`.") @Shared
        List<Device> devicePassthroughs,

        @Doc("How user and group IDs map to the host's. Changing them needs SSH to the node.") @Shared
        List<IdMap> idmaps,

        @Doc("Raw `lxc.*` options, in order, as for a GPU or a tun device. Changing them needs SSH to the node.")
        @Shared
        @Computed(optional = true, imported = false)
        List<LxcOption> lxcOptions,

        @Doc("The kinds of address to wait for after a start.") @Kept
        Optional<Addresses.Wanted> waitForIp,

        @Inline Timeouts timeouts,
        @Inline Addresses addresses,
        @Inline Whereabouts whereabouts)
        implements GuestRecord<Container>, Checked {

    record Clone(
            @Doc("The ID of the container to copy.") @Range(min = 100)
            int vmId,

            @Doc("Where to look for it first; it is found on any node.")
            Optional<String> nodeName,

            @Doc("The storage for the copies of its volumes; by default that of each original.")
            Optional<String> datastoreId,

            @Doc("Copies the volumes. Otherwise the clone is linked to a template's.") @Default("true")
            boolean full)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (!full && !datastoreId.orElse("").isEmpty()) {
                problems.add("datastoreId", "cannot be chosen for a linked clone; remove it, or set full", "full");
            }
        }
    }

    record OperatingSystem(
            @Doc("The archive to unpack, as in `local:vztmpl/debian.tar.zst`.") @CreateOnly
            String templateFileId,

            @Doc("The distribution, which decides how Proxmox sets it up. A new container is `unmanaged` by default.")
            @Computed(optional = true)
            @OneOf({
                "alpine",
                "archlinux",
                "centos",
                "debian",
                "devuan",
                "fedora",
                "gentoo",
                "nixos",
                "opensuse",
                "ubuntu",
                "unmanaged"
            })
            @Shared
            Optional<String> type) {}

    record Timeouts(
            @Doc("Seconds to allow each step of a creation.") @Kept @Default("1800") @Range(min = 1)
            int timeoutCreate,

            @Doc("Seconds to allow each step of a cloning.") @Kept @Default("1800") @Range(min = 1)
            int timeoutClone,

            @Doc("Seconds to allow each step of an update.") @Kept @Default("1800") @Range(min = 1)
            int timeoutUpdate,

            @Doc("Seconds to allow a shutdown before it is forced, and then the destruction.")
            @Kept
            @Default("60")
            @Range(min = 1)
            int timeoutDelete,

            @Doc("Seconds to wait for what `waitForIp` asks for.")
            @Obsolete("Leave it out; the default is five minutes.")
            @Kept
            @Default("300")
            int timeoutStart)
            implements Handling {
        @Override
        public Duration limit(Work work) {
            return Duration.ofSeconds(
                    switch (work) {
                        case CREATE -> timeoutCreate;
                        case CLONE -> timeoutClone;
                        case DESTROY -> timeoutDelete;
                        case MIGRATE, MOVE, RESIZE, START -> timeoutUpdate;
                    });
        }
    }

    @Override
    public void check(Problems problems) {
        problems.atMostOne("clone", "restore");
        if (vmId.filter(id -> id > 0 && id < 100).isPresent()) {
            problems.add("vmId", "must be at least 100");
        }
        environmentVariables.forEach((name, value) -> {
            if (!name.matches("\\w+") || !value.matches("[\\t\\P{Cntrl}]*") || !value.equals(value.stripTrailing())) {
                problems.add(
                        PropertyPath.ROOT.at("environmentVariables").at(name),
                        "must have a name of letters, digits and _, and a value of one line that does not end in a space");
            }
        });
        if (networkInterfaces.stream().map(NetworkInterface::name).distinct().count() < networkInterfaces.size()) {
            problems.add("networkInterfaces", "must each have a name of their own");
        }
    }

    @Override
    public Optional<Integer> wantedId() {
        return vmId.filter(id -> id > 0);
    }

    @Override
    public String name() {
        return setup().hostname().orElse("");
    }

    @Override
    public Power power() {
        return Power.of(template, started);
    }

    @Override
    public Handling handling() {
        return timeouts;
    }

    @Override
    public Optional<Origin> origin() {
        return source.map(clone -> new Origin(
                        clone.vmId,
                        clone.nodeName.orElse(""),
                        clone.full,
                        clone.datastoreId.orElse(""),
                        "",
                        "",
                        Optional.empty(),
                        1))
                .or(() -> restore.map(Restore::origin));
    }

    @Override
    public Optional<String> pool(Optional<String> present) {
        return poolId.filter(pool -> !pool.isEmpty());
    }

    Initialization setup() {
        return Config.orDefaults(initialization, Initialization.class);
    }

    Disk rootDisk() {
        return Config.orDefaults(disk, Disk.class);
    }

    /** The container as it is, spelled like this one wherever Proxmox does not tell two spellings apart. */
    @Override
    public Container observe(Guests.Found found, boolean all) {
        Guest guest = found.guest();
        var config = new Config(guest.id(), found.config());
        boolean isTemplate = config.flag("template");
        boolean running = !isTemplate && guest.isSeenRunning();
        List<String> netKeys = NetworkInterface.keysInOrderOf(networkInterfaces, config);
        return new Container(
                guest.node(),
                migrate,
                vmId.filter(id -> id < 0).or(() -> Optional.of(guest.id())),
                source,
                restore,
                // The existing provider would replace a clone whose state has this block.
                Optional.of(new OperatingSystem(
                                operatingSystem
                                        .map(OperatingSystem::templateFileId)
                                        .orElse(""),
                                config.text("ostype")))
                        .filter(system -> origin().isEmpty() || operatingSystem.isPresent()),
                config.flag("unprivileged"),
                config.description(),
                Tag.split(config.text("tags").orElse("")),
                found.pool(poolId),
                config.flag("protection"),
                isTemplate ? started : running,
                config.flag("onboot"),
                config.text("startup").flatMap(Startup::parse),
                isTemplate,
                config.text("hookscript"),
                Optional.of(Codec.decode(config.json(), Console.class)),
                Optional.of(Codec.decode(config.json(), Cpu.class)),
                Optional.of(Codec.decode(config.json(), Memory.class)),
                config.text("features").map(text -> PropertyString.read(text, Features.class)),
                config.variables(),
                Optional.of(setup().observe(config, netKeys)),
                Optional.of(Disk.read(config)),
                MountPoint.read(config, mountPoints),
                netKeys.stream()
                        .map(key -> config.options(key).as(NetworkInterface.class))
                        .toList(),
                config.keys("dev").stream()
                        .map(key -> PropertyString.read(config.text(key).orElse(""), Device.class))
                        .toList(),
                IdMap.read(config),
                LxcOption.read(config),
                waitForIp,
                timeouts,
                running ? Addresses.of(guest, addresses) : Addresses.NONE,
                whereabouts.seeing(found, nodeName));
    }

    /** The configuration keys that stand for this container, given those that are there. An empty value is unset. */
    Map<String, String> options(Config config) {
        var options = new TreeMap<String, String>();
        for (Record block : List.of(
                Config.orDefaults(console, Console.class),
                Config.orDefaults(cpu, Cpu.class),
                Config.orDefaults(memory, Memory.class))) {
            Params params = Codec.encode(block);
            params.names().forEach(name -> options.put(name, params.get(name).orElse("")));
        }
        operatingSystem.ifPresent(system -> options.put(
                "ostype", system.type().filter(type -> !type.isEmpty()).orElse("unmanaged")));
        options.put("description", Description.stored(description.orElse("")));
        options.put("tags", Tag.join(tags));
        options.put("protection", protection ? "1" : "");
        options.put("onboot", startOnBoot ? "1" : "0");
        options.put("startup", startup.map(Startup::text).orElse(""));
        options.put("hookscript", hookScriptFileId.orElse(""));
        options.put(
                "features",
                config.changed("features", Config.orDefaults(features, Features.class))
                        .toString());
        options.put(
                "env",
                new TreeMap<>(environmentVariables)
                        .entrySet().stream()
                                .map(variable -> variable.getKey() + "=" + Unescaped.stored(variable.getValue()))
                                .collect(Collectors.joining("\0")));
        setup().write(options);
        NetworkInterface.write(options, config, networkInterfaces, setup().ipConfigs());
        Device.write(options, config, devicePassthroughs);
        volumes(config).forEach(volume -> options.put(volume.key(), volume.value()));
        options.values().removeIf(String::isEmpty);
        return options;
    }

    /** The lines of the configuration file that the API shows and cannot write. */
    List<String> rawLines() {
        return Stream.concat(
                        idmaps.stream().map(IdMap::line), lxcOptions.stream().map(LxcOption::line))
                .toList();
    }

    /** The root file system, then the mount points. */
    List<Volume> volumes(Config config) {
        return Stream.concat(Stream.of(rootDisk().over(config)), MountPoint.over(config, mountPoints).stream())
                .toList();
    }

    @Override
    public List<String> ownVolumes() {
        int id = knownId().orElse(0);
        return Stream.concat(
                        rootDisk().pathInDatastore().stream(),
                        mountPoints.stream().flatMap(mount -> mount.pathInDatastore().stream()))
                .filter(volid -> Volumes.isOwn(volid, id))
                .toList();
    }
}
