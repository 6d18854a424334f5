package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing that {@code purlin drift} reports.
 *
 * @param property what differs or has gained a member; empty for a whole object
 * @param text the member's name, or why something could not be read
 */
record Deviation(Sort sort, Subject subject, String property, String text, JsonNode recorded, JsonNode live) {
    enum Sort {
        CHANGED,
        MISSING,
        UNMANAGED,
        UNREADABLE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A resource, an object without one, whose URN is empty, or a whole kind or provider, which has no ID either. */
    record Subject(String type, String name, String id, String urn, Optional<String> stack, boolean grantsAccess) {
        String kind() {
            return type.contains("/") ? Survey.kindOf(type) : "provider";
        }

        String title() {
            return kind() + " " + name;
        }
    }

    static Deviation of(Sort sort, Subject subject, String property, String text) {
        return new Deviation(sort, subject, property, text, NullNode.getInstance(), NullNode.getInstance());
    }

    boolean isAddedAccess() {
        return sort == Sort.UNMANAGED && subject.grantsAccess();
    }

    /** The texts that a pattern of the ignore file may match. */
    Stream<String> labels() {
        return Stream.of(
                subject.title(),
                subject.kind() + " " + subject.id(),
                subject.title() + " " + property,
                subject.title() + " " + text);
    }

    /** Whether this is a failure to read the place where the other was found. */
    boolean hides(Deviation other) {
        boolean whole = subject.urn().isEmpty()
                && other.subject.urn().isEmpty()
                && (other.subject.type().equals(subject.type())
                        || other.subject.type().startsWith(subject.type() + ":"));
        return sort == Sort.UNREADABLE
                && (whole || (!subject.urn().isEmpty() && subject.urn().equals(other.subject.urn())));
    }

    /** Whether the other is the same finding with a newer value or reason. */
    boolean isContinuedBy(Deviation other) {
        return sort != Sort.UNMANAGED
                && sort == other.sort
                && subject.equals(other.subject)
                && property.equals(other.property);
    }
}
