package dev.purlin.consul.client;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The provider settings that decide where a resource's object is. Without this, they are those of {@code datacenter},
 * {@code namespace} and {@code partition} that the resource has properties for.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface PlacedBy {
    String[] value();
}
