/** HTTP for API clients: no hidden retries or redirects, failures that say whether the request went out. */
@NullMarked
package dev.purlin.kit.http;

import org.jspecify.annotations.NullMarked;
