package dev.purlin.consul.client;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The Consul that a property or a whole resource needs, as in {@code Consul 1.9} or {@code Consul Enterprise 1.11}.
 * A preview holds it against the agent's version. A deployment leaves the verdict to the server: when that refuses a
 * request made through {@link Consul#in}, the error names the property and says this.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface Needs {
    String value();
}
