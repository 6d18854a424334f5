package dev.purlin.proxmox.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Props;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CodecTest {
    record Card(
            @Param(bare = true) String model,
            Optional<Boolean> linkDown,
            List<Integer> trunks,
            Optional<String> note) {}

    record Retention(
            @Param("prune.keep-last") Optional<Integer> last,
            @Param("prune.keep-daily") Optional<Integer> daily) {}

    record Sample(
            @Replaces Optional<String> path,
            @Param(always = true) Optional<String> server,

            @Default("true") @Param(value = "disable", inverted = true, absent = "0")
            boolean enabled,

            Optional<Double> maxRate,
            Optional<Boolean> newFlag,
            Set<String> nodes,
            @Param(repeated = true) List<String> excludes,
            Optional<Card> net,
            List<Card> map,
            Map<String, Integer> limits,
            @Param(Param.FLAT) Optional<Retention> backups,
            @Kept @Param Optional<String> password,
            @Kept Optional<Integer> timeout,
            @Output Optional<String> state) {}

    private static final String FULL = """
            {path: '/srv', server: 'a', enabled: false, maxRate: 1.5, nodes: ['n1', 'n2'], excludes: ['/a b', '/c,d'],
             net: {model: 'virtio', linkDown: true, trunks: [1, 2], note: 'a=b'}, map: [{model: 'x'}, {model: 'y=z'}],
             limits: {read: 5}, backups: {last: 3}}""";

    @Test
    void sendsWhatIsSetInProxmoxsForms() {
        Sample sample = Records.bind(
                Sample.class,
                Props.of(FULL.replace("{path", "{newFlag: false, password: 'p', timeout: 5, state: 's', path")));
        assertThat(text(Codec.encode(sample)))
                .containsExactlyInAnyOrder(
                        "path=/srv",
                        "server=a",
                        "disable=1",
                        "max-rate=1.5",
                        "nodes=n1,n2",
                        "excludes=/a b",
                        "excludes=/c,d",
                        "net=virtio,link-down=1,trunks=1;2,note=a=b",
                        "map=x",
                        "map=model=y=z",
                        "limits=read=5",
                        "prune=keep-last=3",
                        "password=p");
    }

    @Test
    void leavesOutBlankElements() {
        assertThat(text(Codec.encode(sample("{nodes: ['', 'n1', ' '], excludes: ['/a', '']}"))))
                .containsExactlyInAnyOrder("disable=0", "nodes=n1", "excludes=/a");
        assertThat(text(Codec.changes(
                        Props.json("{}"), sample("{nodes: ['n1']}"), sample("{nodes: [''], excludes: ['']}"))))
                .containsExactly("delete=nodes");
    }

    @Test
    void readsValuesOfAnyType() {
        JsonNode reply = Props.json("""
                {path: '/srv', server: 'a', disable: '1', 'max-rate': '1.50', nodes: 'n1; n2', excludes: ['/a b', '/c,d'], password: '***',
                 net: 'link-down=on,virtio,trunks=1;2,note=a=b', map: ['x', {model: 'y=z'}], limits: {read: '5'}, prune: {'keep-last': 3}}""");
        assertThat(Codec.decode(reply, Sample.class)).isEqualTo(sample(FULL));
        assertThat(Codec.decode(Props.json("{excludes: '/a b', nodes: ''}"), Sample.class))
                .isEqualTo(sample("{excludes: ['/a b']}"));
    }

    @Test
    void anUpdateSendsDifferencesAndKeepsKeysThatItDoesNotKnow() {
        JsonNode reply = Props.json(
                "{path: '/srv', server: 'a', nodes: 'n1', 'max-rate': 2, net: 'virtio,link-down=1,future=1', prune: 'keep-last=3,keep-all=0'}");
        Sample live = Codec.decode(reply, Sample.class);

        assertThat(Codec.changes(reply, live, live).isEmpty()).isTrue();
        assertThat(text(Codec.changes(
                        reply, live, sample("{path: '/other', server: 'a', maxRate: 2, net: {model: 'e1000'}}"))))
                .containsExactlyInAnyOrder("server=a", "net=e1000,future=1", "prune=keep-all=0", "delete=nodes");
    }

    @Test
    void separatorsInUsersTextAreRefusedByName() {
        Value inputs = Props.of("{nodes: ['a;b'], net: {model: 'virtio,bridge=vmbr9'}, limits: {'a=b': 1}}");
        var problems = new Problems(inputs);
        Codec.check(Records.bind(Sample.class, inputs), problems);

        assertThat(problems.found())
                .extracting(problem -> problem.path().property())
                .containsExactly("nodes", "net", "limits");
        assertThatThrownBy(() -> Codec.encode(Records.bind(Sample.class, inputs)))
                .hasMessageContaining("nodes[0] must not hold a comma");
    }

    @Property(seed = "1")
    void textStaysInItsPlaceOrIsRefused(@ForAll String model, @ForAll String note) {
        var card = new Card("m" + model, Optional.empty(), List.of(), Optional.of("n" + note));
        if (Pattern.compile("[,\r\n]").matcher(model + note).find()) {
            assertThatThrownBy(() -> PropertyString.of(card)).isInstanceOf(ProviderException.class);
        } else {
            assertThat(PropertyString.read(PropertyString.of(card).toString(), Card.class))
                    .isEqualTo(card);
        }
    }

    private static Sample sample(String properties) {
        return Records.bind(Sample.class, Props.of(properties));
    }

    private static List<String> text(Params params) {
        return params.pairs().stream().map(Object::toString).toList();
    }
}
