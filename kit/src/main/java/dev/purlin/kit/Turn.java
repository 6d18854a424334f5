package dev.purlin.kit;

import java.util.Optional;

/** The right to do something while no other resource of the run does, under any provider. It must be ended. */
public interface Turn {
    /** Why an earlier holder has called off all later turns, if one has. */
    Optional<String> calledOff();

    /** Passes the turn on. A reason calls off those that follow. */
    void end(Optional<String> reason);
}
