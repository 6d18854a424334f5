package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.value.Json;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Consul promises no stable layout for {@code DebugConfig}, so settings are looked for in each place they have had. */
@Doc("Reports the settings of the agent that the provider talks to. Those that its version lacks are empty.")
@Obsolete("Use getAgentConfig.")
record GetAgentSelf() {
    private static final Map<String, String> MOVED = Map.ofEntries(
            Map.entry("ACLDatacenter", "/PrimaryDatacenter"),
            Map.entry("ACLDefaultPolicy", "/ACLResolverSettings/ACLDefaultPolicy"),
            Map.entry("ACLDownPolicy", "/ACLResolverSettings/ACLDownPolicy"),
            Map.entry("ACLTokenTTL", "/ACLResolverSettings/ACLTokenTTL"),
            Map.entry("LogLevel", "/Logging/LogLevel"),
            Map.entry("EnableSyslog", "/Logging/EnableSyslog"),
            Map.entry("SyslogFacility", "/Logging/SyslogFacility"),
            Map.entry("EnableUI", "/UIConfig/Enabled"),
            Map.entry("UIDir", "/UIConfig/Dir"),
            Map.entry("CAFile", "/TLS/InternalRPC/CAFile"),
            Map.entry("CertFile", "/TLS/InternalRPC/CertFile"),
            Map.entry("TLSMinVersion", "/TLS/InternalRPC/TLSMinVersion"),
            Map.entry("VerifyIncoming", "/TLS/InternalRPC/VerifyIncoming"),
            Map.entry("VerifyOutgoing", "/TLS/InternalRPC/VerifyOutgoing"),
            Map.entry("VerifyServerHostname", "/TLS/InternalRPC/VerifyServerHostname"),
            Map.entry("ServerName", "/TLS/ServerName"));
    private static final Map<String, String> NEGATED = Map.of(
            "EnableAnonymousSignature", "DisableAnonymousSignature",
            "EnableCoordinates", "DisableCoordinates",
            "EnableRemoteExec", "DisableRemoteExec",
            "EnableUpdateCheck", "DisableUpdateCheck",
            "LeaveOnInt", "SkipLeaveOnInt");
    // The keys of each map, as key=setting; a leading ! negates the setting.
    private static final Map<String, String> MAPS = Map.of(
            "Addresses", "dns=DNSAddrs http=HTTPAddrs https=HTTPSAddrs grpc=GRPCAddrs",
            "AdvertiseAddrs", "serf_lan=SerfAdvertiseAddrLAN serf_wan=SerfAdvertiseAddrWAN rpc=RPCAdvertiseAddr",
            "Ports",
                    "dns=DNSPort http=HTTPPort https=HTTPSPort grpc=GRPCPort serf_lan=SerfPortLAN serf_wan=SerfPortWAN server=ServerPort",
            "UnixSockets", "user=UnixSocketUser group=UnixSocketGroup mode=UnixSocketMode",
            "Performance", "leave_drain_time=LeaveDrainTime rpc_hold_timeout=RPCHoldTimeout",
            "Dns", """
                allow_stale=DNSAllowStale enable_compression=!DNSDisableCompression enable_truncate=DNSEnableTruncate
                max_stale=DNSMaxStale node_ttl=DNSNodeTTL only_passing=DNSOnlyPassing
                recursor_timeout=DNSRecursorTimeout service_ttl=DNSServiceTTL udp_answer_limit=DNSUDPAnswerLimit""",
            "Metrics", """
                circonus_api_app=CirconusAPIApp circonus_api_url=CirconusAPIURL circonus_broker_id=CirconusBrokerID
                circonus_check_id=CirconusCheckID circonus_check_tags=CirconusCheckTags
                circonus_display_name=CirconusCheckDisplayName circonus_instance_id=CirconusCheckInstanceID
                circonus_force_metric_activation=CirconusCheckForceMetricActivation
                circonus_search_tag=CirconusCheckSearchTag circonus_select_tag=CirconusBrokerSelectTag
                circonus_submission_interval=CirconusSubmissionInterval circonus_submission_url=CirconusSubmissionURL
                dogstatsd_addr=DogstatsdAddr dogstatsd_tags=DogstatsdTags enable_hostname=!DisableHostname
                statsd_addr=StatsdAddr statsite_addr=StatsiteAddr statsite_prefix=MetricsPrefix""");

    static AgentSelf find(Consul consul) {
        ObjectNode self = consul.at("agent/self").unscoped().get().deepCopy();
        ObjectNode settings = self.withObjectProperty("DebugConfig");
        settings.setAll(self.withObjectProperty("Config"));
        settings.setAll(settings.withObjectProperty("Telemetry"));
        // The agent shows this word in place of anything that it takes for a secret.
        settings.properties().removeIf(setting -> setting.getValue().asText().equals("hidden"));
        MOVED.forEach((name, pointer) -> settings.putIfAbsent(name, settings.at(pointer)));
        NEGATED.forEach(
                (name, opposite) -> settings.put(name, !settings.path(opposite).asBoolean(true)));
        MAPS.forEach((name, keys) -> settings.set(name, map(settings, keys)));
        settings.put("Id", "agent-self-" + settings.path("Datacenter").asText());
        settings.put("ClientAddr", text(settings.path("ClientAddrs")));
        return Codec.decode(settings, AgentSelf.class);
    }

    private static ObjectNode map(JsonNode settings, String keys) {
        ObjectNode map = Json.object();
        Pattern.compile("(\\w+)=(!?)(\\w+)").matcher(keys).results().forEach(key -> {
            JsonNode setting = settings.path(key.group(3));
            if (!text(setting).isEmpty()) {
                map.put(key.group(1), key.group(2).isEmpty() ? text(setting) : String.valueOf(!setting.asBoolean()));
            }
        });
        return map;
    }

    private static String text(JsonNode setting) {
        if (setting.isObject()) {
            return setting.isEmpty() ? "" : Json.text(setting);
        }
        return setting.isArray()
                ? setting.valueStream().map(JsonNode::asText).collect(Collectors.joining(" "))
                : setting.asText("");
    }
}
