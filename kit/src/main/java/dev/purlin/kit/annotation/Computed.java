package dev.purlin.kit.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An input that the server fills in when the program leaves it out. Leaving it out is never a change, unless it is also
 * {@link Shared}: then removing a declared value is one.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Computed {
    /** Whether the output may be missing. */
    boolean optional() default false;

    /** Whether an import declares it. A value that follows from other properties is better left out of programs. */
    boolean imported() default true;
}
