package dev.purlin.kit;

import java.util.Optional;

/** Something that must hold on the server for a step to work. Equal needs of one plan are checked once. */
public interface Need {
    /** The path of the property that asks for it. */
    String property();

    /** What is lacking, in words that follow the property's name. Empty if nothing is, or if that cannot be told. */
    Optional<String> lack();
}
