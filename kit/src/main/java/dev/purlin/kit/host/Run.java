package dev.purlin.kit.host;

import dev.purlin.kit.Look;
import dev.purlin.kit.request.Requests;

/**
 * What all writes of one configured provider share.
 *
 * @param overwrites whether the user lets updates overwrite outside edits
 */
record Run(
        Requests requests,
        Claims claims,
        Preflight preflight,
        Replacements replacements,
        Queues queues,
        boolean overwrites) {
    Look look(String urn) {
        return preflight.looks().by(urn, false);
    }
}
