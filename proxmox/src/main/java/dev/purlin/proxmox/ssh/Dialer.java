package dev.purlin.proxmox.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.UnresolvedAddressException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.security.SecurityProviderChoice;
import org.apache.sshd.common.util.security.SecurityProviderRegistrar;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;

/** Opens a connection to a node: by agent, else by key, else by password. */
final class Dialer {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int MISSED_HEARTBEATS = 4;

    static {
        // Oracle's JDK takes ciphers only from a signed jar, so Bouncy Castle is left with just Ed25519.
        String bouncyCastle = SecurityProviderRegistrar.CONFIG_PROP_BASE + ".BC.";
        System.setProperty(bouncyCastle + "supportAll", SecurityProviderRegistrar.NO_OPTIONS_VALUE);
        System.setProperty(bouncyCastle + "KeyFactory", "Ed25519");
        System.setProperty(bouncyCastle + "Signature", "Ed25519");
        // Being registered, which the question brings about, makes it the default.
        if (SecurityUtils.isBouncyCastleRegistered()) {
            SecurityUtils.setDefaultProviderChoice(SecurityProviderChoice.EMPTY);
        }
    }

    private final Login login;
    private final HostAndPort node;
    private final List<String> refusals = new ArrayList<>();

    Dialer(Login login, HostAndPort node) {
        this.login = login;
        this.node = node;
    }

    /** Each way gets a connection of its own, since an agent's many keys can use up the tries that a node allows. */
    Connection open() {
        return byAgent()
                .or(() -> login.privateKey().map(Dialer::parse).flatMap(this::byKey))
                .or(() -> login.password().flatMap(this::byPassword))
                .orElseThrow(() -> new ProviderException("cannot log in to " + node + " over SSH as "
                        + login.username() + ": " + String.join("; ", refusals)
                        + ". Check the provider's ssh settings; ~/.ssh/config is not read"));
    }

    private Optional<Connection> byAgent() {
        if (!login.agent() || login.agentSocket().isEmpty()) {
            return Optional.empty();
        }
        Optional<String> fault = new Agent(login.agentSocket().get(), true, false).fault();
        fault.ifPresent(refusals::add);
        return fault.isPresent() ? Optional.empty() : attempt("every key of the agent", true, session -> {});
    }

    private Optional<Connection> byKey(KeyPair key) {
        return attempt("the private key", false, session -> session.addPublicKeyIdentity(key));
    }

    private Optional<Connection> byPassword(String password) {
        return attempt("the password", false, session -> session.addPasswordIdentity(password));
    }

    private Optional<Connection> attempt(String credential, boolean byAgent, Consumer<ClientSession> identify) {
        var knownHosts = new KnownHosts(login.knownHosts(), node);
        SshClient client = client(knownHosts, byAgent);
        HostAndPort first = login.proxy().map(Socks5.Proxy::address).orElse(node);
        try (Operation.Hook unused = Operation.onStop(() -> client.close(true))) {
            client.start();
            ClientSession session = client.connect(login.username(), first.host(), first.port())
                    .verify(PATIENCE)
                    .getSession();
            identify.accept(session);
            session.auth().verify(PATIENCE);
            return Optional.of(new Connection(client, session, login.agentForwarding()));
        } catch (IOException | RuntimeException e) {
            client.stop();
            Operation.checkRunning();
            if (e instanceof SshException refusal && isAboutLogin(refusal)) {
                refusals.add(credential + " was refused");
                return Optional.empty();
            }
            String route = login.proxy().map(proxy -> " through " + proxy).orElse("");
            throw new ProviderException(
                    knownHosts.refusal().orElse("cannot reach " + node + " over SSH" + route + ": " + reason(e)), e);
        }
    }

    private static boolean isAboutLogin(SshException e) {
        return e.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE
                || String.valueOf(e.getMessage()).contains("Too many authentication failures");
    }

    private SshClient client(KnownHosts knownHosts, boolean byAgent) {
        SshClient client = SshClient.setUpDefaultClient();
        // Left alone, the library would use the configuration and keys in ~/.ssh.
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setServerKeyVerifier(knownHosts);
        client.setSignatureFactories(client.getSignatureFactories().stream()
                .sorted(Comparator.comparing(NamedResource::getName, knownHosts.preference()))
                .toList());
        login.agentSocket()
                .ifPresent(socket -> client.setAgentFactory(new Agent(socket, byAgent, login.agentForwarding())));
        login.proxy().ifPresent(proxy -> ProxiedSession.install(client, proxy, node));
        CoreModuleProperties.NIO_WORKERS.set(client, 2);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        // A disk import is silent for long, so only missed heartbeats show that a node is lost.
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, PATIENCE);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, MISSED_HEARTBEATS);
        return client;
    }

    private static KeyPair parse(String text) {
        String mend = "ssh.privateKey must be the text of a private key in OpenSSH or PEM form, without a passphrase;"
                + " use ssh.agent for a protected key";
        try {
            var in = new ByteArrayInputStream(text.strip().getBytes(UTF_8));
            Iterable<KeyPair> keys =
                    SecurityUtils.loadKeyPairIdentities(null, NamedResource.ofName("ssh.privateKey"), in, null);
            if (keys != null && keys.iterator().hasNext()) {
                return keys.iterator().next();
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new ProviderException(mend, e);
        }
        throw new ProviderException(mend);
    }

    static String reason(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root instanceof UnresolvedAddressException
                ? "the name does not resolve"
                : Objects.toString(root.getMessage(), root.getClass().getSimpleName());
    }
}
