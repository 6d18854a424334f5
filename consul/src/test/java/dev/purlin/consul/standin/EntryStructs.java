package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Props;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * The structs that Consul decodes config entries into, from {@code agent/structs}. As there, names match in any
 * case and with underscores, an unknown one is refused, and an empty value is not written back.
 */
final class EntryStructs {
    // A duration is written back as text, and nanos as a number. Fields marked "!" are written even when empty,
    // and those marked "*" whenever they were given.
    private static final JsonNode STRUCTS = Props.json("""
            {entry: {Kind: 'string', Name: 'string', Namespace: 'string', Partition: 'string', Meta: '{string',
                     CreateIndex: 'number', ModifyIndex: 'number', Hash: 'number'},
             'service-defaults': {Protocol: '!string', Mode: 'string', TransparentProxy: '!Transparent', MutualTLSMode: 'string',
               MeshGateway: '!Gateway', Expose: '!Expose', ExternalSNI: 'string', UpstreamConfig: 'Upstreams',
               Destination: 'Outside', MaxInboundConnections: 'number', LocalConnectTimeoutMs: 'number',
               LocalRequestTimeoutMs: 'number', BalanceInboundConnections: 'string', RateLimits: 'any',
              MaxRequestHeadersKB: 'any',
               EnvoyExtensions: '[Extension'},
             Transparent: {OutboundListenerPort: 'number', DialedDirectly: 'bool'},
             Gateway: {Mode: 'string'},
             Expose: {Checks: 'bool', Paths: '[ExposePath'},
             ExposePath: {ListenerPort: 'number', Path: 'string', LocalPathPort: 'number', Protocol: 'string',
               ParsedFromCheck: 'bool'},
             Upstreams: {Overrides: '[Upstream', Defaults: 'Upstream'},
             Upstream: {Name: 'string', Namespace: 'string', Partition: 'string', Peer: 'string', Protocol: 'string',
               EnvoyListenerJSON: 'string', EnvoyClusterJSON: 'string', ConnectTimeoutMs: 'number', Limits: 'Limits',
               PassiveHealthCheck: 'Passive', MeshGateway: '!Gateway', BalanceOutboundConnections: 'string'},
             Limits: {MaxConnections: 'any', MaxPendingRequests: 'any', MaxConcurrentRequests: 'any',
              PassiveHealthCheck: 'Passive'},
             Passive: {Interval: 'nanos', MaxFailures: 'number', EnforcingConsecutive5xx: 'any', MaxEjectionPercent: 'any',
               BaseEjectionTime: '*nanos', Consecutive5xx: 'any', ConsecutiveGatewayFailure: 'any',
              EnforcingConsecutiveGatewayFailure: 'any'},
             Outside: {Addresses: '[string', Port: 'number'},
             Extension: {Name: '!string', Required: '!bool', Arguments: 'any', ConsulVersion: '!string', EnvoyVersion: '!string'},

             'service-router': {Routes: '[Route'},
             Route: {Match: 'Match', Destination: 'Destination'},
             Match: {HTTP: 'HttpMatch'},
             HttpMatch: {PathExact: 'string', PathPrefix: 'string', PathRegex: 'string', CaseInsensitive: 'bool',
               Header: '[Header', QueryParam: '[QueryParam', Methods: '[string'},
             Header: {Name: '!string', Present: 'bool', Exact: 'string', Prefix: 'string', Suffix: 'string', Regex: 'string',
               Invert: 'bool'},
             QueryParam: {Name: '!string', Present: 'bool', Exact: 'string', Regex: 'string'},
             Destination: {Service: 'string', ServiceSubset: 'string', Namespace: 'string', Partition: 'string',
               PrefixRewrite: 'string', RequestTimeout: 'duration', IdleTimeout: 'duration', NumRetries: 'number',
               RetryOnConnectFailure: 'bool', RetryOn: '[string', RetryOnStatusCodes: '[number',
               RequestHeaders: 'Modifiers', ResponseHeaders: 'Modifiers'},
             Modifiers: {Add: '{string', Set: '{string', Remove: '[string'},

             'service-splitter': {Splits: '[Split'},
             Split: {Weight: '!number', Service: 'string', ServiceSubset: 'string', Namespace: 'string', Partition: 'string',
               RequestHeaders: 'Modifiers', ResponseHeaders: 'Modifiers'},

             'service-resolver': {DefaultSubset: 'string', Subsets: '{Subset', Redirect: 'Redirect', Failover: '{Failover',
               PrioritizeByLocality: 'any', ConnectTimeout: 'duration', RequestTimeout: 'duration', LoadBalancer: 'Balancer'},
             Subset: {Filter: 'string', OnlyPassing: 'bool'},
             Redirect: {Service: 'string', ServiceSubset: 'string', Namespace: 'string', Partition: 'string',
               Datacenter: 'string', Peer: 'string', SamenessGroup: 'string'},
             Failover: {Service: 'string', ServiceSubset: 'string', Namespace: 'string', Datacenters: '[string',
               Targets: '[Target', Policy: 'any', SamenessGroup: 'string'},
             Target: {Service: 'string', ServiceSubset: 'string', Partition: 'string', Namespace: 'string',
               Datacenter: 'string', Peer: 'string'},
             Balancer: {Policy: 'string', RingHashConfig: 'Ring', LeastRequestConfig: 'Least', HashPolicies: '[HashPolicy'},
             Ring: {MinimumRingSize: 'number', MaximumRingSize: 'number'},
             Least: {ChoiceCount: 'number'},
             HashPolicy: {Field: 'string', FieldValue: 'string', CookieConfig: 'Cookie', SourceIP: 'bool', Terminal: 'bool'},
             Cookie: {Session: 'bool', TTL: 'nanos', Path: 'string'},

             'service-intentions': {Sources: '[Source', JWT: 'Jwt'},
             Source: {Name: '!string', Action: 'string', Permissions: '[Permission', Precedence: 'number', Type: 'string',
               Description: 'string', Namespace: 'string', Partition: 'string', Peer: 'string', SamenessGroup: 'string',
              LegacyID: 'string', LegacyMeta: '{string', LegacyCreateTime: 'any', LegacyUpdateTime: 'any'},
             Permission: {Action: '!string', HTTP: 'HttpPermission', JWT: 'Jwt'},
             HttpPermission: {PathExact: 'string', PathPrefix: 'string', PathRegex: 'string', Header: '[HeaderTest',
              Methods: '[string'},
             HeaderTest: {Name: '!string', Present: 'bool', Exact: 'string', Prefix: 'string', Suffix: 'string',
              Contains: 'string', Regex: 'string', Invert: 'bool', IgnoreCase: 'bool'},
             Jwt: {Providers: '[JwtProvider'},
             JwtProvider: {Name: 'string', VerifyClaims: '[Claim'},
             Claim: {Path: '[string', Value: 'string'},

             'inline-certificate': {Certificate: '!string', PrivateKey: '!string'},
             'exported-services': {Services: 'any'},
             'tcp-route': {Parents: 'any', Services: 'any', Status: 'any'},
             'http-route': {Parents: 'any', Rules: 'any', Hostnames: '[string', Status: 'any'},
             'file-system-certificate': {Certificate: '!string', PrivateKey: '!string'},
             'terminating-gateway': {Services: 'any'},
             'ingress-gateway': {TLS: '!GatewayTls', Listeners: 'any', Defaults: 'any'},
             GatewayTls: {Enabled: '!bool', SDS: 'any', TLSMinVersion: 'string', TLSMaxVersion: 'string', CipherSuites: '[string'},
             'api-gateway': {Listeners: 'any', TLS: '!GatewayTls', Defaults: 'any', Status: 'any'},
             'jwt-provider': {JSONWebKeySet: 'any', Issuer: 'string', Audiences: '[string', Locations: 'any', Forwarding: 'any',
               ClockSkewSeconds: 'number', CacheConfig: 'any'},
             'proxy-defaults': {Config: 'any', Mode: 'string', TransparentProxy: '!Transparent', MutualTLSMode: 'string',
               MeshGateway: '!Gateway', Expose: '!Expose', AccessLogs: 'any', EnvoyExtensions: '[Extension',
               FailoverPolicy: 'any', PrioritizeByLocality: 'any'},
             mesh: {TransparentProxy: '!MeshProxy', AllowEnablingPermissiveMutualTLS: 'bool', ValidateClusters: 'bool',
               TLS: 'any', HTTP: 'any', Peering: 'any'},
             MeshProxy: {MeshDestinationsOnly: '!bool'}}
            """);

    private EntryStructs() {}

    static void requireKind(String kind) {
        if (!STRUCTS.has(kind) || !kind.matches("mesh|.*-.*")) {
            throw new StandIn.Refusal(400, "invalid config entry kind: " + kind);
        }
    }

    static ObjectNode decode(String kind, JsonNode body) {
        requireKind(kind);
        ObjectNode fields = STRUCTS.path("entry").deepCopy();
        fields.setAll((ObjectNode) STRUCTS.path(kind));
        if (kind.equals("mesh")) {
            fields.remove("Name");
        }
        return struct(fields, body, "");
    }

    private static ObjectNode struct(JsonNode fields, JsonNode given, String path) {
        var byName = new HashMap<String, JsonNode>();
        for (Map.Entry<String, JsonNode> field : given.properties()) {
            String name = fields.propertyStream()
                    .map(Map.Entry::getKey)
                    .filter(field.getKey().replace("_", "")::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> refusal("invalid config key \"" + path + field.getKey() + "\""));
            byName.put(name, field.getValue());
        }
        ObjectNode struct = Json.object();
        fields.properties().forEach(field -> {
            String type = field.getValue().asText();
            JsonNode own = byName.getOrDefault(field.getKey(), struct.nullNode());
            boolean always = type.startsWith("!");
            if (always || !own.isNull()) {
                JsonNode value = value(type.replaceFirst("[!*]", ""), own, path + field.getKey());
                boolean pointer = type.equals("any") || type.startsWith("*") || STRUCTS.has(type);
                if (always || pointer || !Json.text(value).matches("\"\"|\"0s\"|0(\\.0)?|false|\\[]|\\{}")) {
                    struct.set(field.getKey(), value);
                }
            }
        });
        return struct;
    }

    private static JsonNode value(String type, JsonNode given, String path) {
        boolean container = type.startsWith("[") || type.startsWith("{") || STRUCTS.has(type);
        if (!type.equals("any")
                && !given.isNull()
                && (container != given.isContainerNode() || type.startsWith("[") != given.isArray())) {
            throw refusal("'" + path + "' has an unconvertible type");
        }
        ArrayNode items = Json.array();
        ObjectNode entries = Json.object();
        if (type.startsWith("[")) {
            given.forEach(item -> items.add(value(type.substring(1), item, path + "[" + items.size() + "]")));
            return items;
        }
        if (type.startsWith("{")) {
            given.properties()
                    .forEach(entry -> entries.set(
                            entry.getKey(),
                            value(type.substring(1), entry.getValue(), path + "[" + entry.getKey() + "]")));
            return entries;
        }
        return switch (type) {
            case "any" -> given;
            case "string" -> items.textNode(given.asText(""));
            case "bool" -> items.booleanNode(given.asBoolean());
            case "number" -> Json.of(new Value.Num(given.asDouble()));
            case "nanos" -> items.numberNode(duration(given).toNanos());
            case "duration" -> items.textNode(GoDuration.print(duration(given)));
            default -> struct(STRUCTS.path(type), given, path + ".");
        };
    }

    private static Duration duration(JsonNode given) {
        try {
            return given.isNumber() ? Duration.ofNanos(given.asLong()) : GoDuration.parse(given.asText());
        } catch (IllegalArgumentException e) {
            throw refusal("time: invalid duration " + given);
        }
    }

    private static StandIn.Refusal refusal(String reason) {
        return new StandIn.Refusal(400, "Request decoding failed: 1 error occurred:\n\t* " + reason);
    }
}
