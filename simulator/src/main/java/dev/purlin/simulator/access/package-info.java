/** Users, groups, roles, permissions, pools and logging in. */
@NullMarked
package dev.purlin.simulator.access;

import org.jspecify.annotations.NullMarked;
