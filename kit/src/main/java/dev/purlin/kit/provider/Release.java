package dev.purlin.kit.provider;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.text.TextFiles;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Which release of Purlin this is. The plugins' own versions are those of the SDKs that they serve. */
public final class Release {
    private Release() {}

    public static String current() {
        return Objects.toString(Release.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    /** Refuses to go on if the file names a later release. A project need not have the file. */
    public static void requireFrom(Path file) {
        if (Files.exists(file)) {
            require(
                    TextFiles.read(file.toString(), "the project's least version")
                            .strip(),
                    file.normalize().toString());
        }
    }

    public static void require(String least, String source) {
        if (!least.matches("\\d{1,9}(\\.\\d{1,9}){0,2}")) {
            throw new ProviderException(source + " must be a version of Purlin, such as " + current());
        }
        if (ModuleDescriptor.Version.parse(current()).compareTo(ModuleDescriptor.Version.parse(least)) < 0) {
            throw new ProviderException(source + " asks for Purlin " + least + " or later, and this is " + current()
                    + "; install a newer one");
        }
    }
}
