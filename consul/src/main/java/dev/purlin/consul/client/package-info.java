/** Consul's HTTP API: settings, scopes, errors, retries, and records as JSON. */
@NullMarked
package dev.purlin.consul.client;

import org.jspecify.annotations.NullMarked;
