package dev.purlin.proxmox.file;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

@Doc("Lists the files and volumes on a datastore.")
record GetFiles(
        @Doc("The node to ask.") String nodeName,
        @Doc("The datastore.") String datastoreId,

        @Doc("Only this type of content.")
        @OneOf({"backup", "images", "import", "iso", "rootdir", "snippets", "vztmpl"})
        Optional<String> contentType,

        @Doc("Only files whose name contains a match of this regular expression.")
        Optional<String> fileNameRegex) {

    record Result(
            @Doc("The node and the datastore.") String id,
            @Doc("The files, sorted by ID.") List<Entry> files) {}

    static Result find(Proxmox proxmox, GetFiles query) {
        Predicate<String> named = query.names();
        List<Entry> all = new Datastore(proxmox, query.nodeName, query.datastoreId)
                .entries(query.contentType.filter(text -> !text.isEmpty()));
        return new Result(
                query.nodeName + "/" + query.datastoreId,
                all.stream().filter(entry -> named.test(entry.fileName())).toList());
    }

    private Predicate<String> names() {
        try {
            return Pattern.compile(fileNameRegex.orElse("").replace("(?P<", "(?<"))
                    .asPredicate();
        } catch (PatternSyntaxException e) {
            throw new ProviderException("fileNameRegex is not a regular expression: " + e.getDescription(), e);
        }
    }
}
