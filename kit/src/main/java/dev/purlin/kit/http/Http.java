package dev.purlin.kit.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.Urls;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** A pool of connections to one server. It follows no redirect, so credentials go nowhere else. */
public final class Http {
    // Consul closes connections beyond 200 from one address, and several plugins may share that.
    private static final int CONNECTIONS = 32;
    // A TLS handshake costs a cold JVM more than twenty requests, so a request waits a moment for one of a few
    // connections.
    private static final int FEW_CONNECTIONS = 6;
    private static final long MOMENT_MILLIS = 250;
    private static final int LARGEST_REPLY = 1 << 30;
    // A write that is cut off has an unknown outcome, so it gets a moment to finish after a cancel.
    private static final long WRITE_GRACE_SECONDS = 3;
    private static final String SENT = "purlin.sent";
    /** Alerts with which a server cuts a handshake for reasons of its own, so that the next one may pass. */
    private static final Pattern GAVE_UP = Pattern.compile("close_notify|internal_error|user_canceled");

    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

    private final URI origin;
    private final Optional<Path> socket;
    private final boolean verifiesTls;
    private final CloseableHttpClient client;
    private final Semaphore few = new Semaphore(FEW_CONNECTIONS, true);
    private volatile boolean answered;

    /** Talks to the origin's scheme, host and port, or through the unix socket if there is one. */
    public Http(URI origin, Optional<Path> socket, Tls tls, Environment environment) {
        this.origin = origin;
        this.socket = socket;
        this.verifiesTls = !tls.insecure();
        var pool = PoolingHttpClientConnectionManagerBuilder.create()
                .setTlsSocketStrategy(tls.strategy())
                .setMaxConnPerRoute(CONNECTIONS)
                .setMaxConnTotal(CONNECTIONS)
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(Timeout.ofSeconds(10))
                        .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                        .build());
        Optional<HttpHost> proxy = socket.isPresent() ? Optional.empty() : Proxies.choose(origin, environment);
        this.client = HttpClients.custom()
                .setConnectionManager(pool.build())
                .setProxy(proxy.orElse(null))
                .setUserAgent("purlin")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableAuthCaching()
                .disableContentCompression()
                .addExecInterceptorLast(SENT, (request, scope, chain) -> {
                    scope.clientContext.setAttribute(SENT, true);
                    return chain.proceed(request, scope);
                })
                .build();
    }

    /** The server, as a message names it. */
    public String address() {
        return socket.map(path -> "unix://" + path).orElse(origin.toString());
    }

    public boolean verifiesTls() {
        return verifiesTls;
    }

    public Reply send(Request request) {
        Supplier<Reply> sending = () -> send(request, Http::reply);
        return Operation.glance()
                .filter(glance -> request.method().equals("GET"))
                .map(glance -> glance.once(List.of(address(), request.target(), request.headers()), sending))
                .orElseGet(sending);
    }

    /** Reads a reply as it arrives, for content too large to hold. */
    public interface Reader<T> {
        T read(int status, String reason, Map<String, String> headers, InputStream body) throws IOException;
    }

    public <T> T send(Request request, Reader<T> reader) {
        HttpUriRequestBase message = message(request);
        HttpClientContext context = HttpClientContext.create();
        long grace = request.method().equals("GET") ? 0 : WRITE_GRACE_SECONDS;
        boolean amongFew = origin.getScheme().equals("https")
                && Uninterruptibles.tryAcquireUninterruptibly(few, MOMENT_MILLIS, TimeUnit.MILLISECONDS);
        try (Operation.Hook unused = Operation.onStop(
                () -> CompletableFuture.delayedExecutor(grace, TimeUnit.SECONDS).execute(message::cancel))) {
            return client.execute(message, context, response -> {
                answered = true;
                return read(response, reader);
            });
        } catch (IOException | IllegalStateException e) {
            if (grace == 0 || context.getAttribute(SENT) == null) {
                Operation.checkRunning();
            }
            throw failure(e, context.getAttribute(SENT) != null);
        } finally {
            if (amongFew) {
                few.release();
            }
        }
    }

    private HttpUriRequestBase message(Request request) {
        var message = new HttpUriRequestBase(request.method(), URI.create(origin + request.target()));
        message.setConfig(RequestConfig.custom()
                .setResponseTimeout(Timeout.of(request.patience()))
                .setUnixDomainSocket(socket.orElse(null))
                .setAuthenticationEnabled(false)
                .setProtocolUpgradeEnabled(false)
                .build());
        for (Map.Entry<String, String> header : request.headers()) {
            if (!HEADER_NAME.matcher(header.getKey()).matches()
                    || header.getValue().chars().anyMatch(c -> c != '\t' && Character.isISOControl(c))) {
                throw new ProviderException("the header " + Urls.encode(header.getKey())
                        + " holds a line break or another character that HTTP does not allow; remove it");
            }
            // The library writes one byte per character, so this puts UTF-8 on the wire.
            message.addHeader(
                    header.getKey(), new String(header.getValue().getBytes(UTF_8), StandardCharsets.ISO_8859_1));
        }
        request.body()
                .ifPresent(body -> message.setEntity(
                        new EntityTemplate(body.length(), ContentType.parse(body.contentType()), null, body::writeTo)));
        return message;
    }

    private static <T> T read(ClassicHttpResponse response, Reader<T> reader) throws IOException {
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        for (Header header : response.getHeaders()) {
            headers.put(header.getName(), header.getValue());
        }
        InputStream body = response.getEntity() == null
                ? InputStream.nullInputStream()
                : response.getEntity().getContent();
        return reader.read(response.getCode(), Objects.toString(response.getReasonPhrase(), ""), headers, body);
    }

    private static Reply reply(int status, String reason, Map<String, String> headers, InputStream body)
            throws IOException {
        byte[] bytes = body.readNBytes(LARGEST_REPLY);
        if (body.read() >= 0) {
            throw new ProviderException("the server's reply is larger than 1 GiB; ask for less at a time");
        }
        return new Reply(status, reason, headers, bytes);
    }

    private TransportFailure failure(Exception e, boolean sent) {
        Throwable root = e;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String why = Objects.toString(root.getMessage(), root.getClass().getSimpleName())
                .replaceFirst("^Connect to \\S+ (\\[.*] )?failed: ", "");
        // Under TLS 1.3 a server's refusal of our certificate arrives only after the request was written.
        boolean gaveUp = GAVE_UP.matcher(why).find();
        boolean refused = why.contains("fatal alert") && !gaveUp;
        boolean dropped = root instanceof EOFException || root instanceof SocketException;
        if (e instanceof SSLException && (refused || !(sent || dropped || gaveUp))) {
            return new TransportFailure(TransportFailure.Stage.TLS, "TLS with " + address() + " failed: " + why, e);
        }
        // Such a refusal can also overtake the alert and show as a broken connection.
        if (dropped && origin.getScheme().equals("https") && !answered) {
            why += " (a server that wants a client certificate does this)";
        }
        return sent
                ? new TransportFailure(TransportFailure.Stage.EXCHANGE, address() + " gave no full reply: " + why, e)
                : new TransportFailure(TransportFailure.Stage.CONNECT, "cannot reach " + address() + ": " + why, e);
    }
}
