package dev.purlin.consul;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.ClassTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a class on the installed Consul as it is, and again as a current one. If the installed Consul lacks what the
 * class is about, it runs on the stand-in alone.
 */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ClassTemplate
@ExtendWith(Backend.Turns.class)
public @interface OnEachConsul {
    /** For what needs another cluster, or is in no release that is still supported. */
    String NONE = "";

    /** The first release with the feature, as {@code 1.9} or {@code 1.11+ent}, if 1.7 lacks it. */
    String since() default "1.7";
}
