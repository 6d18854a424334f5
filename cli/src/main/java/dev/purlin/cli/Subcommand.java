package dev.purlin.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every subcommand has: the surroundings, and where to print. Its result is the exit code. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    Purlin purlin;

    @Spec
    CommandSpec spec;

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** The text in a colour, on a terminal alone. */
    String coloured(String colour, String text) {
        return spec.commandLine().getColorScheme().ansi().string("@|" + colour + " " + text + "|@");
    }

    /** Text from a server cannot put control codes on the terminal. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]", " ");
    }

    /** One word of a command that is printed for a shell. */
    static String quoted(String word) {
        return word.matches("[\\w@./:-]+") ? word : "'" + printable(word).replace("'", "'\\''") + "'";
    }
}
