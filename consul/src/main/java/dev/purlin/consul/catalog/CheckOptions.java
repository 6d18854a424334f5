package dev.purlin.consul.catalog;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.format.GoDuration;
import java.util.List;
import java.util.Optional;

/** The rest of what the catalog stores of a check. A transaction would drop most of it, so it takes a registration. */
public record CheckOptions(
        @Doc("The `host:port/service` to ask by gRPC's health protocol.") @Shared @Wire("Definition.GRPC")
        Optional<String> grpc,

        @Doc("Whether that uses TLS.") @Shared @Wire("Definition.GRPCUseTLS")
        Optional<Boolean> grpcUseTls,

        @Doc("The `host:port` to send a datagram to.") @Shared @Needs("Consul 1.13") @Wire("Definition.UDP")
        Optional<String> udp,

        @Doc("The `host:port` to send an HTTP/2 ping to.") @Shared @Needs("Consul 1.10") @Wire("Definition.H2PING")
        Optional<String> h2ping,

        @Doc("Whether that uses TLS.") @Shared @Needs("Consul 1.11") @Wire("Definition.H2PingUseTLS")
        Optional<Boolean> h2pingUseTls,

        @Doc("Whether the `tcp` check uses TLS.") @Shared @Needs("Consul 1.15") @Wire("Definition.TCPUseTLS")
        Optional<Boolean> tcpUseTls,

        @Doc("The name to expect in the certificate.") @Shared @Needs("Consul 1.9") @Wire("Definition.TLSServerName")
        Optional<String> tlsServerName,

        @Doc("The body of the `http` request.") @Shared @Wire("Definition.Body")
        Optional<String> body,

        @Doc("Leaves redirects unfollowed.") @Shared @Needs("Consul 1.10") @Wire("Definition.DisableRedirects")
        Optional<Boolean> disableRedirects,

        @Doc("The service of the operating system that must be running.")
        @Shared
        @Needs("Consul 1.14")
        @Wire("Definition.OSService")
        Optional<String> osService,

        @Doc("The command to run, word by word.") @Shared @Wire("Definition.ScriptArgs")
        List<String> scriptArgs,

        @Doc("The container to run it in.") @Shared @Wire("Definition.DockerContainerID")
        Optional<String> dockerContainerId,

        @Doc("The shell to run it with there.") @Shared @Wire("Definition.Shell")
        Optional<String> shell,

        @Doc("The node whose health this check repeats.") @Shared @Wire("Definition.AliasNode")
        Optional<String> aliasNode,

        @Doc("The service whose health this check repeats.") @Shared @Wire("Definition.AliasService")
        Optional<String> aliasService,

        @Doc("How long a report of the service's own holds.") @Shared @As(GoDuration.class) @Wire("Definition.TTL")
        Optional<String> ttl,

        @Doc("The session whose end makes the check critical.")
        @Shared
        @Needs("Consul 1.19")
        @Wire("Definition.SessionName")
        Optional<String> sessionName,

        @Doc("The most bytes of output to keep.") @Shared @Range(min = 0) @Wire("Definition.OutputMaxSize")
        Optional<Integer> outputMaxSize) {}
