package dev.purlin.proxmox.cluster;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Notes;
import java.util.Optional;
import java.util.Set;

@Doc("Options of the whole cluster. Those that the program does not declare are left alone.")
@ImportId("cluster")
@Exact
record ClusterOptions(
        @Doc("The default keyboard layout of consoles, such as `en-us`.") @Shared
        Optional<String> keyboard,

        @Doc("The default language of the web interface, such as `en`.") @Shared
        Optional<String> language,

        @Doc("The default console viewer. `applet` stands for `html5`.")
        @Shared
        @As(Viewer.class)
        @OneOf({"applet", "vv", "html5", "xtermjs"})
        Optional<String> console,

        @Doc("Notes on the datacenter.") @Shared @As(Notes.class) @Range(max = Notes.MOST_CHARACTERS)
        Optional<String> description,

        @Doc("The sender of notification mails.") @Shared @Param("email_from")
        Optional<String> emailFrom,

        @Doc("The proxy for downloads. It is secret if it holds credentials.")
        @Shared
        @As(ProxyUrl.class)
        @Param("http_proxy")
        Optional<String> httpProxy,

        @Doc("The start of generated MAC addresses.") @Computed @As(MacPrefix.class) @Param("mac_prefix")
        Optional<String> macPrefix,

        @Doc("How many workers a node starts for bulk actions and HA.") @Shared @Range(min = 1) @Param("max_workers")
        Optional<Integer> maxWorkers,

        @Doc("What happens to HA services when their node shuts down.")
        @Shared
        @OneOf({"freeze", "failover", "migrate", "conditional"})
        @Param("ha.shutdown_policy")
        Optional<String> haShutdownPolicy,

        @Doc("Whether migrations are tunnelled through SSH.")
        @Shared
        @OneOf({"secure", "insecure"})
        @Param("migration.type")
        Optional<String> migrationType,

        @Doc("The network for migrations.") @Shared @Param("migration.network")
        Optional<String> migrationCidr,

        @Doc("The range that free guest IDs are taken from.") @Shared
        Optional<NextId> nextId,

        @Doc("Notification settings, which Proxmox VE 8.1 replaced with matchers.") @Shared @Named("notify")
        Optional<Notify> notifications,

        @Inline Bandwidth bandwidth,
        @Inline Scheduling scheduling,
        @Output @Unlisted @Param(Param.BY_HAND) Set<String> written) {

    record NextId(
            @Doc("The lowest ID; 100 if unset.") @Range(min = 100, max = 999_999_999)
            Optional<Integer> lower,

            @Doc("The ID above the highest; 1,000,000 if unset.") @Range(min = 100, max = 1_000_000_000)
            Optional<Integer> upper)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (lower.orElse(100) > upper.orElse(1_000_000)) {
                problems.add("lower", "must not be above upper, which is 1000000 unless set", "upper");
            }
        }
    }

    record Notify(
            @Doc("When to report that HA fenced a node.") @OneOf({"always", "never"}) @Param("fencing")
            Optional<String> haFencingMode,

            @Doc("Where to report fencing.") @Param("target-fencing")
            Optional<String> haFencingTarget,

            @Doc("When to report new packages.") @OneOf({"auto", "always", "never"})
            Optional<String> packageUpdates,

            @Doc("Where to report new packages.") @Param("target-package-updates")
            Optional<String> packageUpdatesTarget,

            @Doc("When to report a failed replication.") @OneOf({"always", "never"})
            Optional<String> replication,

            @Doc("Where to report failed replications.") @Param("target-replication")
            Optional<String> replicationTarget) {}

    @Exact
    record Bandwidth(
            @Doc("The limit for work that has none of its own, in KiB/s; 0 is no limit.")
            @Shared
            @Range(min = 0)
            @Param("bwlimit.default")
            Optional<Long> bandwidthLimitDefault,

            @Doc("The limit for cloning disks, in KiB/s.") @Shared @Range(min = 0) @Param("bwlimit.clone")
            Optional<Long> bandwidthLimitClone,

            @Doc("The limit for migrating guests, in KiB/s.") @Shared @Range(min = 0) @Param("bwlimit.migration")
            Optional<Long> bandwidthLimitMigration,

            @Doc("The limit for moving disks, in KiB/s.") @Shared @Range(min = 0) @Param("bwlimit.move")
            Optional<Long> bandwidthLimitMove,

            @Doc("The limit for restoring backups, in KiB/s.") @Shared @Range(min = 0) @Param("bwlimit.restore")
            Optional<Long> bandwidthLimitRestore) {}

    @Exact
    record Scheduling(
            @Doc("How HA chooses nodes; empty means `basic`. `dynamic` needs a recent Proxmox VE 9.")
            @Computed
            @OneOf({"basic", "static", "dynamic"})
            @Param("crs.ha")
            Optional<String> crsHa,

            @Doc("Whether HA chooses a node anew whenever a service starts.")
            @Shared
            @Param("crs.ha-rebalance-on-start")
            Optional<Boolean> crsHaRebalanceOnStart,

            @Doc("Whether HA migrates services to even out load. It needs a recent Proxmox VE 9.")
            @Shared
            @Param("crs.ha-auto-rebalance")
            Optional<Boolean> crsHaAutoRebalance,

            @Doc("The imbalance at which rebalancing starts, in percent.")
            @Shared
            @Range(min = 0, max = 100)
            @Param("crs.ha-auto-rebalance-threshold")
            Optional<Integer> crsHaAutoRebalanceThreshold,

            @Doc("For how many HA rounds the imbalance must last.")
            @Shared
            @Range(min = 0)
            @Param("crs.ha-auto-rebalance-hold-duration")
            Optional<Integer> crsHaAutoRebalanceHoldDuration,

            @Doc("The least improvement that is worth a migration, in percent.")
            @Shared
            @Range(min = 0, max = 100)
            @Param("crs.ha-auto-rebalance-margin")
            Optional<Integer> crsHaAutoRebalanceMargin,

            @Doc("How candidate migrations are scored.")
            @Shared
            @OneOf({"bruteforce", "topsis"})
            @Param("crs.ha-auto-rebalance-method")
            Optional<String> crsHaAutoRebalanceMethod) {}

    /** With the defaults spelled out that Proxmox demands beside other keys of the same property string. */
    ClusterOptions completed() {
        ClusterOptions options = this;
        if (!migrationCidr.orElse("").isEmpty() && migrationType.orElse("").isEmpty()) {
            options = Records.with(options, "migrationType", "secure");
        }
        boolean tuned =
                Records.toValue(scheduling).fields().keySet().stream().anyMatch(name -> name.startsWith("crsHaAuto"));
        return tuned && scheduling.crsHaAutoRebalance().isEmpty()
                ? Records.with(options, "crsHaAutoRebalance", false)
                : options;
    }
}
