package dev.purlin.kit.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Unset differs from empty, zero and false. On a record it covers every {@code Optional} number and boolean. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface Exact {
    /** Whether a zero on the server counts only once a program declares it, since other clients write it unasked. */
    boolean whenDeclared() default false;
}
