package dev.purlin.kit.shape;

/** A nested record with several ways to say the same, beyond what its types and formats tell. */
public interface Normalised {
    /** The one form that all of them are compared in. */
    Record normalised();
}
