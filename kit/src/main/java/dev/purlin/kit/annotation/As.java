package dev.purlin.kit.annotation;

import dev.purlin.kit.format.Format;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The format of this string, or of the strings in this collection. It validates them and compares them by meaning.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface As {
    Class<? extends Format> value();
}
