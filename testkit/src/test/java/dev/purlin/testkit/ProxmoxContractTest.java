package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxmoxContractTest {
    private final ProxmoxContract contract =
            ProxmoxContract.find().orElseGet(() -> Assumptions.abort("the API description is not there"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POST /nodes/pve1/hosts | {'data':''} |
            POST /nodes/pve1/hosts | {} | data is missing
            POST /nodes/pve1/hosts | {'data':'','force':'1'} | force is not described
            POST /nodes/pve1/hosts | {'data':['a','b']} | data should be of type string
            PUT /nodes/pve1/hosts | {'data':''} | no such operation
            GET /nodes/pve1/qemu/99/config | {} | vmid is below its minimum
            GET /cluster/resources | {'type':'vms'} | type should be one of
            PUT /access/users/a@pve | {'enable':'true'} | enable should be of type boolean
            PUT /access/users/a@pve | {'append':'1'} | append requires groups
            PUT /access/users/a@pve | {'groups':['a','b']} |
            POST /access/users/a@pve/token/1x | {} | tokenid should match
            POST /access/users | {'userid':'a@pve','password':'short'} | password is too short
            DELETE /nodes/pve1/storage/local/content/local:iso/a.iso | {} |
            PUT /nodes/pve1/qemu/100/config | {'net3':'virtio=BC:24:11:00:00:01,firewall=on','ide2':'none,media=cdrom'} |
            PUT /nodes/pve1/qemu/100/config | {'net0':'virtio,vlan=3'} | net0.vlan is not described
            PUT /nodes/pve1/qemu/100/config | {'net0':'virtio,tag=5000'} | net0.tag is above its maximum
            PUT /nodes/pve1/qemu/100/config | {'net0':'virtio,tag=1,tag=2'} | net0.tag is repeated
            PUT /nodes/pve1/qemu/100/config | {'scsi0':'local:8,vendor=far-too-long'} | scsi0.vendor should match
            PUT /nodes/pve1/qemu/100/config | {'net0':'bridge=vmbr0'} | net0.model is missing
            """)
    void judgesRequests(String operation, String parameters, String fault) throws IOException {
        String[] parts = operation.split(" ", 2);
        expect(contract.request(parts[0], parts[1], json(parameters)), fault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            GET /cluster/nextid | '100' |
            GET /cluster/nextid | 'next' | data should be of type integer
            GET /nodes | [{'node':'pve1','status':'online','id':'node/pve1'}] |
            GET /nodes | [{'node':'pve1'}] | data[].status is missing
            GET /nodes | {} | data should be an array
            GET /nodes/pve1/hosts | null | data is missing
            POST /nodes/pve1/hosts | 'done' | data should be null
            GET /nodes/pve1/config | {'wakeonlan':'mac=a,port=9'} | data.wakeonlan.port is not described
            """)
    void judgesReplies(String operation, String data, String fault) throws IOException {
        String[] parts = operation.split(" ", 2);
        expect(contract.reply(parts[0], parts[1], json("{'data':" + data + "}")), fault);
    }

    private static void expect(List<String> faults, String fault) {
        if (fault == null) {
            assertThat(faults).isEmpty();
        } else {
            assertThat(faults).anySatisfy(found -> assertThat(found).contains(fault));
        }
    }

    private static JsonNode json(String text) throws IOException {
        return new ObjectMapper().readTree(text.replace('\'', '"'));
    }
}
