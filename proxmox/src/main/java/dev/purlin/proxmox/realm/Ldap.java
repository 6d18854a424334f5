package dev.purlin.proxmox.realm;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.Trimmed;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;

@Doc("A realm whose users log in against an LDAP directory.")
@ImportId("<realm>")
@Present
record Ldap(
        @Inline Realm common,
        @Doc("The directory server's name or address.") String server1,
        @Doc("The server to use when the first is down.") Optional<String> server2,

        @Doc("The servers' port; by default 389, or 636 for `ldaps`.") @Range(min = 1, max = 65535)
        Optional<Integer> port,

        @Doc("The protocol; plain `ldap` by default.") @OneOf({"ldap", "ldaps", "ldap+starttls"})
        Optional<String> mode,

        @Doc("Whether to use `ldaps`.") @Obsolete("Use mode instead.") @Default("false")
        boolean secure,

        @Doc("The version of TLS; 1.2 by default.")
        @OneOf({"tlsv1", "tlsv1_1", "tlsv1_2", "tlsv1_3"})
        @Param("sslversion")
        Optional<String> sslVersion,

        @Doc("Whether the server's certificate is verified.") @Default("false")
        boolean verify,

        @Doc("The file or directory on the nodes that holds the trusted authorities.")
        @As(Trimmed.Line.class)
        @Param("capath")
        Optional<String> caPath,

        @Doc("The file on the nodes that holds the client certificate.") @As(Trimmed.Line.class) @Param("cert")
        Optional<String> certPath,

        @Doc("The file on the nodes that holds the client certificate's key.") @As(Trimmed.Line.class) @Param("certkey")
        Optional<String> certKeyPath,

        @Doc("The account that searches the directory. Without it the search is anonymous.")
        @As(Unescaped.class)
        @Range(max = 256)
        @Param(value = "bind_dn", via = Unescaped.class)
        Optional<String> bindDn,

        @Doc("The password of `bindDn`. It is never read back.") @Secret @Kept @Param("password")
        Optional<String> bindPassword,

        @Doc("Where the search for users starts.")
        @As(Unescaped.class)
        @Range(max = 256)
        @Param(value = "base_dn", via = Unescaped.class)
        String baseDn,

        @Doc("The attribute that holds a user's name.") @Default("uid") @Param("user_attr")
        String userAttr,

        @Doc("Whether upper and lower case differ in users' names.") @Default("true") @Param(absent = "1")
        boolean caseSensitive,

        @Doc("The LDAP filter that users must match.")
        @As(Unescaped.class)
        @Range(max = 2048)
        @Param(via = Unescaped.class)
        Optional<String> filter,

        @Doc("The object classes of users, with commas between them.") @As(Trimmed.Line.class) @Param("user_classes")
        Optional<String> userClasses,

        @Doc("Where the search for groups starts; `baseDn` by default.")
        @As(Unescaped.class)
        @Range(max = 256)
        @Param(value = "group_dn", via = Unescaped.class)
        Optional<String> groupDn,

        @Doc("The LDAP filter that groups must match.")
        @As(Unescaped.class)
        @Range(max = 2048)
        @Param(value = "group_filter", via = Unescaped.class)
        Optional<String> groupFilter,

        @Doc("The object classes of groups, with commas between them.") @As(Trimmed.Line.class) @Param("group_classes")
        Optional<String> groupClasses,

        @Doc("The attribute that holds a group's name.") @Param("group_name_attr")
        Optional<String> groupNameAttr,

        @Doc("The attribute that fills each field of a user, as in `email=mail,firstname=givenName`.")
        @As(Trimmed.Line.class)
        @Param("sync_attributes")
        Optional<String> syncAttributes,

        @Doc("The options of a sync that names none, as in `scope=both,enable-new=1`.") @As(SyncOptions.class)
        Optional<String> syncDefaultsOptions)
        implements Checked {

    static final Section<Ldap> SECTION = Realm.section(Ldap.class, "ldap");

    @Override
    public void check(Problems problems) {
        Realm.checkNotBlank("baseDn", baseDn, problems);
        problems.atMostOne("mode", "secure");
        needs("bindPassword", bindPassword, "bindDn", bindDn, problems);
        needs("certPath", certPath, "certKeyPath", certKeyPath, problems);
        needs("certKeyPath", certKeyPath, "certPath", certPath, problems);
    }

    private static void needs(
            String name, Optional<String> value, String otherName, Optional<String> other, Problems problems) {
        if (!value.orElse("").isEmpty() && other.orElse("").isEmpty()) {
            problems.add(name, "has no effect without " + otherName + "; set that too", otherName);
        }
    }
}
