package dev.purlin.simulator.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SectionRoutesTest {
    private final Routes routes = new Routes(new Cluster(9));

    @BeforeEach
    void serveOneSection() {
        new SectionRoutes(new Sections("store '%s' does not exist"), "id!:pve-configid")
                .keys(Schema.of("comment"))
                .type("dir", Schema.of("path!^ shared:bool"))
                .type("nfs", Schema.of("server!:address path"))
                .duplicate("store '%s' already defined")
                .locked("file-stores_cfg", "%s store failed")
                .serve(routes, "/stores");
        call("POST /stores", "id=one type=dir path=/a comment=first");
    }

    @Test
    void anUpdateMergesAndUnsets() {
        String digest = call("GET /stores/one", "").get("digest").asText();
        call("PUT /stores/one", "shared=1 delete=comment digest=" + digest);
        assertThat(call("GET /stores", "type=dir").toString())
                .startsWith("[{\"path\":\"/a\",\"type\":\"dir\",\"shared\":1,\"id\":\"one\",\"digest\":");
        assertThat(call("GET /stores", "type=nfs")).isEmpty();
        call("DELETE /stores/one", "");
        assertThat(call("GET /stores", "")).isEmpty();
    }

    @Test
    void theDigestCoversTheWholeFile() {
        String digest = call("GET /stores/one", "").get("digest").asText();
        call("POST /stores", "id=two type=nfs server=nas");
        assertThatThrownBy(() -> call("PUT /stores/one", "comment=x digest=" + digest))
                .hasMessageContaining("modified configuration");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            GET /stores/two | "" | 500 store 'two' does not exist
            POST /stores | id=one type=dir path=/b | 500 create store failed: store 'one' already defined
            POST /stores | id=two type=nfs | 500 missing value for required option 'server'
            POST /stores | id=two type=dir path=/b server=nas | 500 unexpected property 'server'
            PUT /stores/one | path=/b | can't change value of fixed parameter 'path'
            PUT /stores/one | delete=path | unable to delete required option 'path'
            PUT /stores/one | delete=server | no such option 'server'
            PUT /stores/one | comment=x delete=comment | cannot set and delete property 'comment'
            PUT /stores/one | type=nfs | 400 Parameter verification failed.
            PUT /stores/one | id=two | already defined in URI
            """)
    void refuses(String operation, String parameters, String error) {
        assertThatThrownBy(() -> call(operation, parameters)).hasMessageContaining(error);
    }

    private JsonNode call(String operation, String parameters) {
        String[] parts = operation.split(" ", 2);
        Object[] pairs = Pattern.compile("[ =]")
                .splitAsStream(parameters)
                .filter(word -> !word.isEmpty())
                .toArray();
        return routes.dispatch(
                        new Caller(Caller.ROOT, (path, privilege) -> true),
                        parts[0],
                        parts[1],
                        Json.object(pairs),
                        null)
                .get("data");
    }
}
