/** Text on its way in and out: files, URLs and messages. */
@NullMarked
package dev.purlin.kit.text;

import org.jspecify.annotations.NullMarked;
