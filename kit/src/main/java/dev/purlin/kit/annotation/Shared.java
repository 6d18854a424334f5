package dev.purlin.kit.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Others may fill this property too. While the program does not declare it, what the server holds is not drift;
 * removing a declared value is still a change. A {@link Default} then applies to new objects and after a removal.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Shared {
    /** What a read shows while the server has no value of its own. An import does not declare it. */
    String unset() default "";
}
