package dev.purlin.kit;

/** What is done with a resource's object. */
public enum Act {
    CREATE,
    READ,
    UPDATE,
    DELETE
}
