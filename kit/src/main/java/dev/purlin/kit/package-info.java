/** What a provider is written against: register records with their lifecycles, and the kit speaks to Pulumi. */
@NullMarked
package dev.purlin.kit;

import org.jspecify.annotations.NullMarked;
