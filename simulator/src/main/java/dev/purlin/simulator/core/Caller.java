package dev.purlin.simulator.core;

import java.util.function.BiPredicate;

/**
 * Who is calling.
 *
 * @param id a user, or a token as {@code user@realm!name}
 * @param privileges whether the caller has, on a path, a privilege
 */
public record Caller(String id, BiPredicate<String, String> privileges) {
    public static final String ROOT = "root@pam";

    /** Root's tokens are not root. */
    public boolean isRoot() {
        return id.equals(ROOT);
    }

    public boolean isToken() {
        return id.lastIndexOf('!') > id.lastIndexOf('@');
    }

    /** The user, also behind a token. */
    public String user() {
        return isToken() ? id.substring(0, id.lastIndexOf('!')) : id;
    }
}
