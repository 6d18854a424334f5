package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.http.Certificates;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Props;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AdoptProxmoxTest {
    /** A call on each line. */
    private static final String CLUSTER = """
            POST /storage {storage: 'dir', type: 'dir', path: '/srv', content: 'iso,vztmpl,import,backup', 'prune-backups': 'keep-daily=7'}
            POST /storage {storage: 'nas', type: 'nfs', server: 'nas.test', export: '/e', content: 'images,snippets'}
            POST /storage {storage: 'smb', type: 'cifs', server: 'nas.test', share: 's', username: 'pve', password: 'secret'}
            POST /storage {storage: 'san', type: 'lvm', vgname: 'san', shared: 1}
            POST /storage {storage: 'thin', type: 'lvmthin', vgname: 'fast', thinpool: 'data', nodes: 'pve2,pve1'}
            POST /storage {storage: 'pbs', type: 'pbs', server: 'pbs.test', datastore: 'd', username: 'pve@pbs', password: 'secret'}
            POST /storage {storage: 'tank', type: 'zfspool', pool: 'tank', content: 'images,rootdir', sparse: 1}
            POST /nodes/pve1/disks/zfs {name: 'tank', raidlevel: 'mirror', devices: '/dev/sdb,/dev/sdc'}
            POST /nodes/pve1/ceph/pool {name: 'rbd', size: 2}
            POST /nodes/pve1/storage/dir/download-url {content: 'iso', filename: 'os.iso', url: 'https://images.test/os.iso'}
            POST /nodes/pve1/storage/dir/download-url {content: 'vztmpl', filename: 'os.tar.zst', url: 'https://images.test/os.tar.zst'}
            POST /nodes/pve1/storage/dir/oci-registry-pull {reference: 'registry.test/app:1'}
            PUT /nodes/pve2/config {description: 'Rack "4"'}
            POST /access/domains {realm: 'corp', type: 'ldap', server1: 'ldap.test', base_dn: 'dc=corp', user_attr: 'uid'}
            POST /access/domains {realm: 'sso', type: 'openid', 'issuer-url': 'https://sso.test', 'client-id': 'pve', 'client-key': 'secret'}
            POST /nodes/pve1/qemu {vmid: 100}
            POST /nodes/pve2/qemu {vmid: 101, name: 'base', template: 1, bios: 'ovmf', efidisk0: 'nas:1,efitype=4m', tpmstate0: 'nas:1,version=v2.0', virtio0: 'nas:4,format=qcow2'}
            POST /nodes/pve1/qemu {vmid: 102, name: 'db', scsi0: 'tank:8', scsi3: 'tank:1,backup=0', net1: 'e1000,bridge=vmbr0', ide2: 'dir:iso/os.iso,media=cdrom', cpu: 'host', balloon: 0}
            POST /cluster/replication {id: '102-0', type: 'local', target: 'pve2'}
            POST /cluster/ha/resources {sid: 'vm:100', state: 'stopped'}
            POST /cluster/ha/rules {rule: 'near', type: 'node-affinity', resources: 'vm:100', nodes: 'pve1:2,pve2'}
            POST /nodes/pve1/lxc {vmid: 103, ostemplate: 'dir:vztmpl/os.tar.zst', rootfs: 'local-lvm:4'}
            POST /nodes/pve1/lxc {vmid: 104, ostemplate: 'dir:vztmpl/os.tar.zst', rootfs: 'tank:4', hostname: 'cache', unprivileged: 1, start: 1, features: 'nesting=1', mp1: 'tank:2,mp=/data', net0: 'name=eth0,bridge=vmbr0,ip=dhcp', nameserver: '192.0.2.53'}
            POST /nodes/pve1/network {iface: 'bond0', type: 'bond', slaves: 'eno3 eno4', bond_mode: 'active-backup', autostart: 1}
            POST /nodes/pve1/network {iface: 'vmbr1', type: 'bridge', bridge_ports: 'bond0', bridge_vlan_aware: 1, comments: 'Guests'}
            POST /nodes/pve1/network {iface: 'vmbr1.20', type: 'vlan', cidr: '198.51.100.1/24'}
            PUT /nodes/pve1/network {}
            PUT /cluster/firewall/options {enable: 1, policy_in: 'ACCEPT'}
            PUT /nodes/pve1/firewall/options {log_level_in: 'info'}
            PUT /nodes/pve1/qemu/102/firewall/options {enable: 1}
            POST /cluster/firewall/aliases {name: 'lan', cidr: '192.0.2.0/24'}
            POST /cluster/firewall/ipset {name: 'admins'}
            POST /cluster/firewall/ipset/admins {cidr: '192.0.2.0/28'}
            POST /cluster/firewall/groups {group: 'base'}
            POST /cluster/firewall/groups/base {type: 'in', action: 'ACCEPT', macro: 'SSH', enable: 1}
            POST /cluster/firewall/rules {type: 'group', action: 'base', enable: 1}
            POST /nodes/pve1/lxc/104/firewall/rules {type: 'in', action: 'DROP', proto: 'tcp', dport: 6379}
            POST /cluster/sdn/controllers {controller: 'bgp1', type: 'evpn', asn: 65000, peers: '192.0.2.1,192.0.2.2'}
            POST /cluster/sdn/zones {zone: 'simple', type: 'simple', ipam: 'pve'}
            POST /cluster/sdn/zones {zone: 'vlans', type: 'vlan', bridge: 'vmbr0'}
            POST /cluster/sdn/zones {zone: 'qinq', type: 'qinq', bridge: 'vmbr0', tag: 100}
            POST /cluster/sdn/zones {zone: 'vxlan', type: 'vxlan', peers: '192.0.2.1,192.0.2.2'}
            POST /cluster/sdn/zones {zone: 'evpn', type: 'evpn', controller: 'bgp1', 'vrf-vxlan': 4000}
            POST /cluster/sdn/vnets {vnet: 'lab', zone: 'simple'}
            POST /cluster/sdn/vnets/lab/subnets {subnet: '10.1.0.0/24', type: 'subnet', gateway: '10.1.0.1'}
            POST /cluster/sdn/fabrics/fabric {id: 'mesh', protocol: 'openfabric', ip_prefix: '10.2.0.0/24'}
            POST /cluster/sdn/fabrics/node/mesh {node_id: 'pve1', protocol: 'openfabric', ip: '10.2.0.1', interfaces: 'name=eno2'}
            POST /cluster/sdn/fabrics/fabric {id: 'core', protocol: 'ospf', area: '0', ip_prefix: '10.3.0.0/24'}
            POST /cluster/sdn/fabrics/node/core {node_id: 'pve2', protocol: 'ospf', ip: '10.3.0.1', interfaces: 'name=eno2'}
            POST /cluster/acme/account {name: 'default', contact: 'ops@example.com', tos_url: 'https://acme.test/tos'}
            POST /cluster/acme/plugins {id: 'cf', type: 'dns', api: 'cf', data: 'Q0ZfVG9rZW49dAo='}
            PUT /nodes/pve2/config {acme: 'account=default', acmedomain0: 'pve2.example.com,plugin=cf'}
            POST /nodes/pve2/certificates/acme/certificate {}
            POST /cluster/mapping/dir {id: 'share', map: 'node=pve1,path=/srv/share'}
            POST /cluster/mapping/pci {id: 'gpu', map: 'node=pve1,id=8086:5916,path=0000:00:02.0,iommugroup=1'}
            POST /cluster/mapping/usb {id: 'key', map: 'node=pve1,id=1050:0407'}
            POST /cluster/metrics/server/influx {type: 'influxdb', server: 'influx.test', port: 8089}
            PUT /cluster/options {keyboard: 'de', migration: 'type=secure'}
            """;

    /** The same for each team, whose number replaces {@code #}. */
    private static final String TEAM = """
            POST /pools {poolid: 'team#', comment: 'Team #'}
            PUT /pools/team# {storage: 'nas'}
            POST /access/roles {roleid: 'team#', privs: 'VM.Audit,VM.Console'}
            POST /access/groups {groupid: 'team#'}
            POST /access/users {userid: 'lead#@pve', password: 'a secret', groups: 'team#', expire: 2208988800}
            POST /access/users/lead#@pve/token/ci {privsep: 0}
            PUT /access/acl {path: '/pool/team#', roles: 'team#', groups: 'team#'}
            POST /nodes/pve1/qemu {vmid: 20#, name: 'web', pool: 'team#', start: 1, tags: 'web;a', description: 'A "web"\\nserver', cores: 2, memory: 2048, ostype: 'l26', agent: 1, scsi0: 'local-lvm:8,discard=on', net0: 'virtio,bridge=vmbr0,tag=2#', ide2: 'local-lvm:cloudinit', ciuser: 'ada', cipassword: 'secret', ipconfig0: 'ip=dhcp'}
            POST /cluster/backup {id: 'team#', schedule: '0#:00', storage: 'pbs', pool: 'team#'}
            """;

    @Test
    void aWholeClusterIsImportedAndItsProgramPreviewsEmpty() throws IOException {
        try (Simulator simulator = Simulator.start();
                Project project = Project.declared().with(asRoot(simulator))) {
            fill(simulator);

            Map<String, Integer> found = Adoption.of(
                    project,
                    "proxmox",
                    () -> simulator.exchanges().stream()
                            .filter(Exchange::isWrite)
                            .count());

            assertThat(Json.of(Records.toValue(found))).isEqualTo(Props.json("""
                    {Acl: 2, CertificateLegacy: 1, ContainerLegacy: 2, DnsLegacy: 3, FileLegacy: 1, GroupLegacy: 2,
                     Haresource: 1, Harule: 1, HostsLegacy: 3, PoolLegacy: 2, Replication: 1, RoleLegacy: 2,
                     TimeLegacy: 3, UserLegacy: 2, VmLegacy: 5, 'acme/Account': 1, 'acme/Certificate': 1,
                     'acme/dns/Plugin': 1, 'apt/Repository': 12, 'apt/standard/Repository': 6, 'backup/Job': 2,
                     'ceph/Pool': 1, 'cluster/FirewallLegacy': 1, 'cluster/Options': 1,
                     'cluster/firewall/security/GroupLegacy': 1, 'download/File': 2, 'firewall/AliasLegacy': 1,
                     'firewall/IpsetLegacy': 1, 'firewall/OptionsLegacy': 1, 'firewall/RulesLegacy': 2,
                     'hardware/mapping/Dir': 1, 'hardware/mapping/Pci': 1, 'hardware/mapping/Usb': 1,
                     'metrics/Server': 1, 'network/linux/Bond': 1, 'network/linux/Bridge': 4,
                     'network/linux/Vlan': 1, 'node/Config': 3, 'node/Firewall': 1, 'node/disk/Zfs': 1,
                     'oci/Image': 1, 'pool/Membership': 2, 'realm/Ldap': 1, 'realm/Openid': 1, 'sdn/Subnet': 1,
                     'sdn/Vnet': 1, 'sdn/controller/Evpn': 1, 'sdn/fabric/Openfabric': 1, 'sdn/fabric/Ospf': 1,
                     'sdn/fabric/node/Openfabric': 1, 'sdn/fabric/node/Ospf': 1, 'sdn/zone/Evpn': 1,
                     'sdn/zone/Qinq': 1, 'sdn/zone/Simple': 1, 'sdn/zone/Vlan': 1, 'sdn/zone/Vxlan': 1,
                     'storage/Cifs': 1, 'storage/Directory': 1, 'storage/Lvm': 1, 'storage/Lvmthin': 2,
                     'storage/Nfs': 1, 'storage/Pbs': 1, 'storage/Zfspool': 1, 'user/Token': 3}
                    """));
        }
    }

    @Test
    void kindsThatVersion8LacksAreNotErrors() {
        try (Simulator simulator = Simulator.startVersion8();
                Project project = new Project("test", "python").with(asRoot(simulator))) {
            call(simulator, "POST /cluster/ha/groups {group: 'near', nodes: 'pve1'}");

            Project.Result adopted = Project.succeeded(CommandTest.purlin(project, "adopt", "proxmox"));

            assertThat(adopted.out()).containsPattern("Hagroup +1 ").doesNotContainPattern("\\w +0 +\\w");
        }
    }

    /** No token may read ACME accounts. */
    private static Map<String, String> asRoot(Simulator simulator) {
        var variables = new HashMap<>(simulator.environment());
        variables.remove("PROXMOX_VE_API_TOKEN");
        variables.putAll(Map.of("PROXMOX_VE_USERNAME", Simulator.ROOT, "PROXMOX_VE_PASSWORD", Simulator.PASSWORD));
        return variables;
    }

    private static void fill(Simulator simulator) {
        CLUSTER.lines().forEach(line -> call(simulator, line));
        for (String team : List.of("1", "2")) {
            TEAM.replace("#", team).lines().forEach(line -> call(simulator, line));
        }
        simulator.call(
                "POST",
                "/nodes/pve3/certificates/custom",
                Map.of(
                        "certificates",
                        Certificates.issue(List.of("pve3.test"), Duration.ofDays(30)),
                        "key",
                        Certificates.keyPem()));
        // The API takes no snippets.
        simulator.edit(
                Storages.class,
                storages ->
                        storages.put(new Volume("pve1", "nas", "snippets/user.yaml", "snippets", "snippet", 20, 0)));
    }

    private static void call(Simulator simulator, String line) {
        String[] words = line.split(" ", 3);
        simulator.call(
                words[0],
                words[1],
                Props.json(words[2]).properties().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, entry -> entry.getValue().asText())));
    }

    @Test
    void warnsOfNotesThatPulumiWritesAsBrokenPython() {
        try (Simulator simulator = Simulator.start();
                Project project = Project.declared().with(simulator.environment())) {
            simulator.call(
                    "POST",
                    "/nodes/pve1/qemu",
                    Map.of("vmid", "100", "name", "quoted", "description", "one\ntwo\nsays \"hello\""));
            simulator.call(
                    "POST",
                    "/nodes/pve1/qemu",
                    Map.of("vmid", "101", "name", "plain", "description", "one\n\"two\"\nthree"));

            assertThat(Project.succeeded(CommandTest.purlin(project, "adopt", "proxmox", "--kind", "VmLegacy"))
                            .err()
                            .lines()
                            .filter(line -> line.startsWith("warning")))
                    .singleElement()
                    .asString()
                    .contains("quoted", "description", "Python");
        }
    }
}
