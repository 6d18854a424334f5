package dev.purlin.consul.acl;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import java.util.Optional;

@Doc("A token that one agent uses by itself. Consul never shows these, so an outside change is not seen.")
public record AgentToken(
        @Doc("The agent's HTTP address; by default the provider's. The provider's other settings apply.")
        @Key
        @CreateOnly
        Optional<String> address,

        @Doc("What the agent uses it for.")
        @Key
        @Replaces
        @Default("agent")
        @OneOf({"agent", "default", "agent_recovery", "replication", "config_file_service_registration", "dns"})
        String type,

        @Doc("The token, by its public ID.") @Kept @As(Uuid.class)
        Optional<String> accessorId,

        @Doc("The token, by its secret.") @Kept @Secret Optional<String> secretId,

        @Doc("The agent's name.") @Output(stable = true) String nodeName)
        implements Checked {
    @Override
    public void check(Problems problems) {
        problems.exactlyOne("accessorId", "secretId");
    }
}
