package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Value;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * How a property appears among Proxmox's parameters. Without this it is the property's name in kebab case. A block or
 * a map is a property string, a list of blocks an array of them, and any other list one text with commas (semicolons
 * inside a property string). Outputs are read but not sent. Kept properties are never read, and sent only if they have
 * this annotation.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Param {
    /** The lifecycle deals with the property itself. */
    String BY_HAND = "-";

    /** The properties of this block are parameters of the enclosing record. */
    String FLAT = "*";

    /** A value whose form differs between programs and Proxmox. Implementations are public and take no arguments. */
    interface Conversion {
        String toWire(Value value);

        Value fromWire(JsonNode json);
    }

    /** The parameter's name, or {@code name.key} for one key of a property string. */
    String value() default "";

    /** The name in replies, where it differs. */
    String reply() default "";

    /** What Proxmox means when it leaves the parameter out, in its own form. Zero and false are then always sent. */
    String absent() default "";

    /** What joins a list's elements. */
    String separator() default "";

    /** The list is an array parameter. */
    boolean repeated() default false;

    /** The flag means the opposite, as {@code disable} does for {@code enabled}. */
    boolean inverted() default false;

    /** In a property string, this is the value that goes without its key. */
    boolean bare() default false;

    /** Every update must carry it, changed or not. */
    boolean always() default false;

    Class<? extends Conversion> via() default Conversion.class;
}
