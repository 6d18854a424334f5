/** What a provider as a whole is written against: its settings, and the tokens that it serves. */
@NullMarked
package dev.purlin.kit.provider;

import org.jspecify.annotations.NullMarked;
