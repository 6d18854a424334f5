package dev.purlin.consul.mesh;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import java.util.List;
import java.util.Optional;

/** The conditions on a request that routes and intentions share. */
record HttpMatch(
        @Doc("The whole path must be this.") Optional<String> pathExact,
        @Doc("The path must start with this.") Optional<String> pathPrefix,
        @Doc("The path must match this regular expression.") Optional<String> pathRegex,

        @Doc("The method must be one of these; any if empty.") @As(AnyCase.class)
        List<String> methods)
        implements Checked {

    @Override
    public void check(Problems problems) {
        problems.atMostOne("pathExact", "pathPrefix", "pathRegex");
        rooted(problems, "pathExact", pathExact);
        rooted(problems, "pathPrefix", pathPrefix);
        if (methods.stream().anyMatch(String::isBlank)) {
            problems.add("methods", "has an empty element; remove it");
        }
    }

    private static void rooted(Problems problems, String property, Optional<String> path) {
        if (Rules.isSet(path) && !path.orElseThrow().startsWith("/")) {
            problems.add(property, "must start with a slash");
        }
    }

    /** What a header's value must be. */
    record HeaderTest(
            @Doc("The header must be there, with any value.")
            Optional<Boolean> present,

            @Doc("The value must be this.") Optional<String> exact,
            @Doc("The value must start with this.") Optional<String> prefix,
            @Doc("The value must end with this.") Optional<String> suffix,

            @Doc("The value must match this regular expression.")
            Optional<String> regex,

            @Doc("Matches the requests that fail the test instead.")
            Optional<Boolean> invert)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.exactlyOne("exact", "prefix", "suffix", "regex", "present");
        }
    }
}
