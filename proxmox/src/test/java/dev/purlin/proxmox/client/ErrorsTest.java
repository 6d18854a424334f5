package dev.purlin.proxmox.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MISSING   | Configuration file 'nodes/pve1/qemu-server/100.conf' does not exist
            MISSING   | delete storage failed: storage 'nas' does not exist
            MISSING   | no such user ('ada@pve')
            MISSING   | name: no such alias
            MISSING   | id: No such job 'nightly'
            MISSING   | iface: interface does not exist
            REJECTED  | hostname lookup 'pve9' failed - failed to get address info for: pve9: Name or service not known
            REJECTED  | unable to open file '/etc/pve/user.cfg' - No such file or directory
            REJECTED  | open failed: No such file or directory
            REJECTED  | no such cluster node 'pve9'
            REJECTED  | upid: no such task
            EXISTS    | unable to create VM 100 - VM 100 already exists on node 'pve2'
            STALE     | detected modified configuration - file changed by other user? Try again.
            STALE     | checksum mismatch (file change by other user?)
            REJECTED  | checksum mismatch: got 'aa' != expect 'bb'
            LOCKED    | can't lock file '/var/lock/qemu-server/lock-100.conf' - got timeout
            LOCKED    | cfs-lock 'storage-nas' error: got lock request timeout
            LOCKED    | cfs-lock 'file-user_cfg' error: no quorum!
            LOCKED    | VM is locked (backup)
            UNCERTAIN | 'storage-nas'-locked command timed out - aborting
            DENIED    | only root can set 'hookscript' config
            DENIED    | Only root can pass arbitrary filesystem paths.
            """)
    void classifiesWhatProxmoxSays(ProxmoxException.Kind kind, String said) {
        assertThat(Errors.classify(said)).isEqualTo(kind);
    }
}
