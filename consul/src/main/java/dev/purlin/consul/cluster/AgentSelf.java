package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import java.util.List;
import java.util.Map;

/** An agent's settings, read from the flat object that {@link GetAgentSelf} makes of its report. */
record AgentSelf(
        @Doc("An identifier of this lookup.") String id,
        @Doc("The node's name.") @Wire("NodeName") String name,
        @Doc("The agent's datacenter.") String datacenter,

        @Doc("Whether the agent is a server.") @Wire("Server")
        boolean serverMode,

        @Doc("Whether it runs in development mode.") boolean devMode,
        @Doc("Its version of Consul.") String version,
        @Doc("The version's suffix, such as `beta1`.") String versionPrerelease,

        @Doc("The commit that Consul was built from.") @Wire("Revision")
        String versionRevision,

        @Doc("The protocol version that it speaks.") @Wire("RPCProtocol")
        int protocolVersion,

        @Doc("The datacenter that is authoritative for ACLs.") @Wire("ACLDatacenter")
        String aclDatacenter,

        @Doc("What applies where no ACL rule does.") @Wire("ACLDefaultPolicy")
        String aclDefaultPolicy,

        @Doc("How long it remembers that the servers have ACLs off.") @Wire("ACLDisabledTTL")
        String aclDisabledTtl,

        @Doc("What applies while tokens cannot be resolved.") @Wire("ACLDownPolicy")
        String aclDownPolicy,

        @Doc("Whether the ACL rules added in 0.8 are enforced; reported before 1.8.") @Wire("ACLEnforceVersion8")
        boolean aclEnforce08Semantics,

        @Doc("How long tokens are cached.") @Wire("ACLTokenTTL")
        String aclTtl,

        @Doc("The addresses that it listens on, by protocol.")
        Map<String, String> addresses,

        @Doc("Its ports, by protocol; -1 where one is off.") Map<String, Integer> ports,

        @Doc("The address that it gives to its own datacenter.") @Wire("AdvertiseAddrLAN")
        String advertiseAddr,

        @Doc("The address that it gives to other datacenters.") @Wire("AdvertiseAddrWAN")
        String advertiseAddrWan,

        @Doc("The advertised addresses for `serf_lan`, `serf_wan` and `rpc`.")
        Map<String, String> advertiseAddrs,

        @Doc("The node's addresses by their use.") Map<String, String> taggedAddresses,

        @Doc("Whether other datacenters' nodes are reported by their WAN address.") @Wire("TranslateWANAddrs")
        boolean translateWanAddrs,

        @Doc("The address for traffic inside the cluster.") String bindAddr,

        @Doc("The addresses for clients, joined with spaces.")
        String clientAddr,

        @Doc("The address for LAN gossip.") @Wire("SerfBindAddrLAN")
        String serfLanBindAddr,

        @Doc("The address for WAN gossip.") @Wire("SerfBindAddrWAN")
        String serfWanBindAddr,

        @Doc("The `user`, `group` and `mode` of its sockets.")
        Map<String, String> unixSockets,

        @Doc("How many servers it waits for before the first election.")
        int bootstrapExpect,

        @Doc("Whether it may elect itself.") @Wire("Bootstrap")
        boolean bootstrapMode,

        @Doc("The shortest time after which a critical service is removed.")
        String checkDeregisterIntervalMin,

        @Doc("How often critical services are looked for.") String checkReapInterval,

        @Doc("How often a check's unchanged state is written with its new output.")
        String checkUpdateInterval,

        @Doc("The shortest lifetime of a session.") @Wire("SessionTTLMin")
        String sessionTtlMin,

        @Doc("Where it keeps its state.") String dataDir,
        @Doc("Where it writes its process ID.") String pidFile,

        @Doc("Where the web UI's files are, if not built in.") @Wire("UIDir")
        String uiDir,

        @Doc("The DNS settings, by their names in `dns_config`.")
        Map<String, String> dns,

        @Doc("The servers that other DNS questions go to.") @Wire("DNSRecursors")
        List<String> dnsRecursors,

        @Doc("The DNS domain that it answers for.") @Wire("DNSDomain")
        String domain,

        @Doc("Whether update checks carry an anonymous signature.")
        boolean enableAnonymousSignature,

        @Doc("Whether it measures network coordinates.") boolean enableCoordinates,
        @Doc("Whether the profiling endpoints are on.") boolean enableDebug,
        @Doc("Whether it runs `consul exec` requests.") boolean enableRemoteExec,
        @Doc("Whether it logs to syslog.") boolean enableSyslog,

        @Doc("Whether it serves the web UI.") @Wire("EnableUI")
        boolean enableUi,

        @Doc("Whether it checks for new versions.") boolean enableUpdateCheck,
        @Doc("The least severe level that is logged.") String logLevel,
        @Doc("The syslog facility.") String syslogFacility,

        @Doc("The telemetry settings that are set, without credentials.") @Wire("Metrics")
        Map<String, String> telemetry,

        @Doc("The `leave_drain_time` and `rpc_hold_timeout`.")
        Map<String, String> performance,

        @Doc("Whether it leaves the cluster on an interrupt.")
        boolean leaveOnInt,

        @Doc("Whether it leaves the cluster on a termination signal.")
        boolean leaveOnTerm,

        @Doc("Whether it joins again at a start after leaving.")
        boolean rejoinAfterLeave,

        @Doc("How long a failed node is remembered.") @Wire("ReconnectTimeoutLAN")
        String reconnectTimeoutLan,

        @Doc("How long a failed server of another datacenter is remembered.") @Wire("ReconnectTimeoutWAN")
        String reconnectTimeoutWan,

        @Doc("The addresses that it must join at its start.") @Wire("StartJoinAddrsLAN")
        List<String> startJoins,

        @Doc("The WAN addresses that it must join at its start.") @Wire("StartJoinAddrsWAN")
        List<String> startJoinWans,

        @Doc("The addresses that it keeps trying to join.") @Wire("RetryJoinLAN")
        List<String> retryJoins,

        @Doc("The WAN addresses that it keeps trying to join.") @Wire("RetryJoinWAN")
        List<String> retryJoinWans,

        @Doc("How often it tries to join; 0 for ever.") @Wire("RetryJoinMaxAttemptsLAN")
        int retryMaxAttempts,

        @Doc("How often it tries to join the WAN; 0 for ever.") @Wire("RetryJoinMaxAttemptsWAN")
        int retryMaxAttemptsWan,

        @Doc("Empty: Consul now has these settings in `retryJoins`.")
        Map<String, String> retryJoinEc2,

        @Doc("Empty: Consul now has these settings in `retryJoins`.")
        Map<String, String> retryJoinGce,

        @Doc("False: Consul no longer has this setting.") boolean atlasJoin,

        @Doc("The name in its TLS certificate, if not the node's.")
        String serverName,

        @Doc("The file of CA certificates.") @Wire("CAFile") String tlsCaFile,

        @Doc("The file of its certificate.") @Wire("CertFile")
        String tlsCertFile,

        @Doc("The file of its key; empty where the agent hides it.") @Wire("KeyFile")
        String tlsKeyFile,

        @Doc("The oldest TLS version that it accepts.") @Wire("TLSMinVersion")
        String tlsMinVersion,

        @Doc("Whether callers need a certificate.") @Wire("VerifyIncoming")
        boolean tlsVerifyIncoming,

        @Doc("Whether its own connections use TLS.") @Wire("VerifyOutgoing")
        boolean tlsVerifyOutgoing,

        @Doc("Whether it checks the names in servers' certificates.") @Wire("VerifyServerHostname")
        boolean tlsVerifyServerHostname) {}
