package dev.purlin.consul.client;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * How a property appears in Consul's JSON. Without this it is the property's name with a capital letter. Outputs are
 * read but not sent, and kept properties are neither.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Wire {
    /** The lifecycle deals with the property itself. */
    String BY_HAND = "-";

    /** The field's name, with dots where it lies inside other objects. */
    String value() default "";

    /** Consul has an object of the elements instead of an array, keyed by this property of theirs. */
    String keyedBy() default "";
}
