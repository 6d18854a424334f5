package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Secret;
import java.util.List;
import java.util.Optional;

@Doc("Lists the servers in a network area (Enterprise).")
record GetNetworkAreaMembers(
        @Doc("The area's ID.") String uuid,
        @Doc(Scope.DATACENTER) Optional<String> datacenter,

        @Doc(Scope.TOKEN) @Obsolete(Scope.TOKEN_IS_OBSOLETE) @Secret
        Optional<String> token) {
    record Result(
            @Doc("An identifier of this lookup.") String id,
            @Doc("The datacenter that was asked.") String datacenter,
            @Doc("The servers.") List<Member> members) {}

    record Member(
            @Doc("The node's ID.") @Wire("ID") String id,
            @Doc("The node's name.") String name,
            @Doc("The server's IP address.") @Wire("Addr") String address,
            @Doc("The server's RPC port.") int port,
            @Doc("The server's datacenter.") String datacenter,
            @Doc("The member's role, normally `server`.") String role,
            @Doc("The server's version of Consul.") String build,
            @Doc("The protocol version that it speaks.") int protocol,

            @Doc("Its gossip state, such as `alive` or `failed`.")
            String status,

            @Doc("The estimated round-trip time in nanoseconds; negative if unknown.") @Wire("RTT")
            long rtt) {}

    static Result find(Consul consul, GetNetworkAreaMembers query) {
        Consul scoped = Feature.AREAS.require(consul.in(query));
        List<Member> members = scoped.at("operator/area", query.uuid(), "members")
                .get()
                .valueStream()
                .map(json -> Codec.decode(json, Member.class))
                .toList();
        return new Result("consul-network-area-members-" + query.uuid(), scoped.datacenter(), members);
    }
}
