package dev.purlin.kit.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Not an input. In a resource its type is an {@code Optional} or a collection, which is empty before the first write.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Output {
    /** Whether the output may be missing. */
    boolean optional() default false;

    /** Whether it outlasts updates, so that previews can show it instead of an unknown. */
    boolean stable() default false;
}
