package dev.purlin.kit.http;

import com.google.common.base.Suppliers;
import dev.purlin.kit.ProviderException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.NoopHostnameVerifier;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.ssl.SSLContextBuilder;

/**
 * How to secure connections.
 *
 * @param authorities the certificates to trust, asked for at the first secure connection; none means Java's own
 * @param serverName the name that the server's certificate must have, if not the host's
 * @param protocols the versions to offer; none means Java's defaults
 */
public record Tls(
        Supplier<List<X509Certificate>> authorities,
        Optional<Identity> identity,
        boolean insecure,
        Optional<String> serverName,
        List<String> protocols) {
    public static final Tls DEFAULT = new Tls(List::of, Optional.empty(), false, Optional.empty(), List.of());

    /** A client certificate. */
    public record Identity(List<X509Certificate> chain, PrivateKey key) {
        @Override
        public String toString() {
            return chain.get(0).getSubjectX500Principal().getName();
        }
    }

    /** Java's TLS is slow to load, so nothing of it is touched before the first secure connection. */
    TlsSocketStrategy strategy() {
        Supplier<TlsSocketStrategy> built = Suppliers.memoize(this::build);
        return (socket, host, port, attachment, context) ->
                built.get().upgrade(socket, serverName.orElse(host), port, attachment, context);
    }

    private TlsSocketStrategy build() {
        var strategy = ClientTlsStrategyBuilder.create().setSslContext(context());
        if (insecure) {
            strategy.setHostVerificationPolicy(HostnameVerificationPolicy.CLIENT)
                    .setHostnameVerifier(NoopHostnameVerifier.INSTANCE);
        }
        if (!protocols.isEmpty()) {
            strategy.setTlsVersions(protocols.toArray(String[]::new));
        }
        return strategy.buildClassic();
    }

    public SSLContext context() {
        try {
            var context = SSLContextBuilder.create();
            List<X509Certificate> roots = insecure ? List.of() : authorities.get();
            if (insecure) {
                context.loadTrustMaterial(emptyStore(), (chain, type) -> true);
            } else if (!roots.isEmpty()) {
                KeyStore trusted = emptyStore();
                for (X509Certificate authority : roots) {
                    trusted.setCertificateEntry("authority" + trusted.size(), authority);
                }
                context.loadTrustMaterial(trusted, null);
            }
            if (identity.isPresent()) {
                KeyStore own = emptyStore();
                char[] password = "purlin".toCharArray();
                own.setKeyEntry(
                        "client",
                        identity.get().key(),
                        password,
                        identity.get().chain().toArray(X509Certificate[]::new));
                context.loadKeyMaterial(own, password);
            }
            return context.build();
        } catch (GeneralSecurityException | IOException e) {
            throw new ProviderException("the TLS settings cannot be used: " + e.getMessage(), e);
        }
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        // The store never leaves memory, and this kind spares the key derivation of PKCS #12.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }
}
