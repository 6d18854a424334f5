package dev.purlin.simulator.firewall;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** The protocols, services and ICMP types that a rule may name on a Debian node. */
final class Ports {
    static final List<String> PROTOCOLS = Json.split("""
            ah ax.25 dccp ddp egp eigrp encap esp etherip ethernet fc ggp gre hip hmp hopopt icmp icmpv6 idpr-cmtp
            idrp igmp igp ip ipcomp ipencap ipip ipv6 ipv6-frag ipv6-icmp ipv6-nonxt ipv6-opts ipv6-route isis iso-tp4
            l2tp manet mobility-header mpls-in-ip mptcp ospf pim pup rdp rohc rspf rsvp sctp shim6 skip st tcp udp
            udplite vmtp vrrp wesp xns-idp xtp 0 1 2 3 4 5 6 8 9 12 17 20 22 27 29 33 36 37 38 41 43 44 45 46 47 50 51
            57 58 59 60 73 81 88 89 93 94 97 98 103 108 112 115 124 132 133 135 136 137 138 139 140 141 142 143 262""");
    static final List<String> ICMP = Json.split("""
            TOS-host-redirect TOS-host-unreachable TOS-network-redirect TOS-network-unreachable address-mask-reply
            address-mask-request any communication-prohibited destination-unreachable echo-reply echo-request
            fragmentation-needed host-precedence-violation host-prohibited host-redirect host-unknown host-unreachable
            ip-header-bad network-prohibited network-redirect network-unknown network-unreachable parameter-problem
            port-unreachable precedence-cutoff protocol-unreachable redirect required-option-missing
            router-advertisement router-solicitation source-quench source-route-failed time-exceeded timestamp-reply
            timestamp-request ttl-zero-during-reassembly ttl-zero-during-transit""");
    static final List<String> ICMP6 = Json.split("""
            address-unreachable bad-header beyond-scope communication-prohibited destination-unreachable echo-reply
            echo-request failed-policy neighbor-advertisement neighbor-solicitation neighbour-advertisement
            neighbour-solicitation no-route packet-too-big parameter-problem port-unreachable redirect reject-route
            router-advertisement router-solicitation time-exceeded ttl-zero-during-reassembly ttl-zero-during-transit
            unknown-header-type unknown-option""");
    private static final List<String> SERVICES = Json.split("""
            acr-nema afpovertcp afs3-bos afs3-callback afs3-fileserver afs3-kaserver afs3-prserver afs3-rmtsys
            afs3-update afs3-vlserver afs3-volser amanda amandaidx amidxtape amqp amqps asf-rmcp asp auth babel
            bacula-dir bacula-fd bacula-sd bbs bgp bgpd biff binkp bootpc bootps canna cfengine chargen cisco-sccp
            clc-build-daemon clearcase cmip-agent cmip-man coap coaps codaauth2 codasrv codasrv-se csync2 cvspserver
            daap datametrics daytime db-lsp dcap dhcpv6-client dhcpv6-server dicom dict dircproxy discard distcc
            domain domain-s echo epmap epmd exec f5-globalsite f5-iquery fax fido finger font-service freeciv fsp ftp
            ftp-data ftps ftps-data gdomap gds-db git gnunet gnutella-rtr gnutella-svc gopher gpsd gris groupwise
            gsidcap gsiftp gsigatekeeper hkp http http-alt https hylafax iax icpv2 imap2 imaps ingreslock ipp iprop
            ipsec-nat-t ipx ircd ircs-u isakmp iscsi-target isisd isns iso-tsap kamanda kerberos kerberos-adm
            kerberos-master kerberos4 kermit klogin kpasswd krb-prop kshell l2f ldap ldaps ldp login lotusnote mailq
            mdns microsoft-ds moira-db moira-update moira-ureg mon ms-sql-m ms-sql-s ms-wbt-server mtn munin mysql
            mysql-proxy nbd netbios-dgm netbios-ns netbios-ssn netstat nfs nntp nntps nqs nrpe nsca ntalk ntp ntske
            nut omniorb openvpn ospf6d ospfapi ospfd passwd-server pawserv pop3 pop3s poppassd postgresql predict
            printer proofd ptp-event ptp-general puppet qmqp qmtp qotd radius radius-acct radmin-port redis remctl
            ripd ripngd rmiregistry rmtcfg rootd route rpc2portmap rplay rsync rtcm-sc104 rtsp sa-msg-port saft
            sane-port sge-execd sge-qmaster sgi-cad sgi-cmsd sgi-crsd sgi-gcd shell sieve silc sip sip-tls skkserv
            smtp smux snmp snmp-trap snpp socks spamd ssh submission submissions sunrpc supfiledbg supfilesrv suucp
            svn svrloc syslog syslog-tls sysrqd systat tacacs talk tcpmux telnet telnets tfido tftp time tinc tproxy
            uucp venus venus-se webmin who whois wnn6 x11 x11-1 x11-2 x11-3 x11-4 x11-5 x11-6 x11-7 xdmcp xinetd xmms2
            xmpp-client xmpp-server xtel xtelw z3950 zabbix-agent zabbix-trapper zebra zebrasrv zephyr-clt zephyr-hm
            zephyr-srv zope zope-ftp zserv""");
    private static final BigInteger LAST = BigInteger.valueOf(65535);

    private Ports() {}

    static boolean isIcmpType(String name) {
        return ICMP.contains(name) || ICMP6.contains(name);
    }

    /** Fails unless the text lists ports, ranges and services, or else ICMP types where those are allowed. */
    static void check(String list, boolean icmpAllowed) {
        ApiError.failIf(list.endsWith(","), "extraneous commas in list");
        int numbers = 0;
        boolean icmp = false;
        for (String item : list.isEmpty() ? new String[0] : list.split(",", -1)) {
            if (item.matches("\\d+(:\\d+)?")) {
                List<BigInteger> ends =
                        Stream.of(item.split(":", -1)).map(BigInteger::new).toList();
                ends.forEach(port -> ApiError.failIf(port.compareTo(LAST) > 0, "invalid port '" + port + "'"));
                BigInteger last = ends.get(ends.size() - 1);
                ApiError.failIf(
                        ends.get(0).compareTo(last) > 0,
                        "backwards range '" + item + "' not allowed, did you mean '" + last + ":" + ends.get(0) + "'?");
                numbers += ends.size();
            } else if (icmpAllowed && isIcmpType(item)) {
                icmp = true;
            } else {
                ApiError.failIf(!SERVICES.contains(item), "invalid port '" + item + "'");
            }
        }
        ApiError.failIf(icmp && numbers > 0, "ICMP ports not allowed in port range");
        ApiError.failIf(numbers > 15, "too many entries in port list (> 15 numbers)");
    }
}
