package dev.purlin.proxmox.firewall;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;

@Doc("A node's firewall options. They return to Proxmox's defaults when the resource is deleted.")
@ImportId("<node>")
@Present
record NodeOptions(
        @Doc("The node.") @Replaces @Param(Param.BY_HAND) String nodeName,

        @Doc("Whether the node's own rules apply.") @Default("true") @Param("enable")
        boolean enabled,

        @Doc("The log level for incoming traffic.")
        @Default("nolog")
        @As(Spellings.LogLevel.class)
        @Param("log_level_in")
        String logLevelIn,

        @Doc("The log level for outgoing traffic.")
        @Default("nolog")
        @As(Spellings.LogLevel.class)
        @Param("log_level_out")
        String logLevelOut,

        @Doc("The log level for forwarded traffic.")
        @Default("nolog")
        @As(Spellings.LogLevel.class)
        @Param("log_level_forward")
        String logLevelForward,

        @Doc("Whether IPv6 neighbour discovery is let through.") @Default("true")
        boolean ndp,

        @Doc("How many connections are tracked at most.")
        @Default("262144")
        @Range(min = 32768)
        @Param("nf_conntrack_max")
        int nfConntrackMax,

        @Doc("For how many seconds an idle TCP connection is tracked.")
        @Default("432000")
        @Range(min = 7875)
        @Param("nf_conntrack_tcp_timeout_established")
        int nfConntrackTcpTimeoutEstablished,

        @Doc("Whether nftables does the filtering instead of iptables.") @Default("false") @Param(absent = "0")
        boolean nftables,

        @Doc("Whether packets from broadcast and multicast addresses are dropped.") @Default("true")
        boolean nosmurfs,

        @Doc("The log level for packets that `nosmurfs` drops.")
        @Default("nolog")
        @As(Spellings.LogLevel.class)
        @Param("smurf_log_level")
        String smurfLogLevel,

        @Doc("The log level for packets with illegal TCP flags.")
        @Default("nolog")
        @As(Spellings.LogLevel.class)
        @Param("tcp_flags_log_level")
        String tcpFlagsLogLevel) {}
