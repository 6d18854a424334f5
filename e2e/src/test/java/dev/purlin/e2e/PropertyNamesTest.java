package dev.purlin.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.tngtech.archunit.core.domain.JavaClass;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Finds the property names that the providers' source spells out, and holds each against the records. */
class PropertyNamesTest {
    private static final Pattern PROBLEMS = Pattern.compile(".*\\b(problems(\\(\\))?|own)");
    private static final Pattern REF = Pattern.compile("(?s)(given|ref|placed|located)\\b.*");
    private static final Pattern PROPERTIES = Pattern.compile("(?s)Records\\.toValue\\(.*\\)|.*\\.properties\\(\\)");

    private static final List<Class<?>> RECORDS = ArchitectureTest.CLASSES.stream()
            .filter(type -> type.isRecord() && type.getPackageName().matches("dev\\.purlin\\.(consul|proxmox).*"))
            .<Class<?>>map(JavaClass::reflect)
            // The syntax tree of ACL rules contains itself, as no properties do.
            .filter(type -> !type.getPackageName().endsWith(".rules"))
            .filter(PropertyNamesTest::isShape)
            .toList();

    private final List<String> unknown = new ArrayList<>();
    private final Map<String, List<Class<?>>> holders = new HashMap<>();
    private int checked;

    @ParameterizedTest
    @ValueSource(strings = {"consul", "proxmox"})
    void everyNameIsAProperty(String module) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);
                Stream<Path> paths = Files.walk(Tools.root().resolve(module + "/src/main/java"))) {
            var sources = files.getJavaFileObjectsFromPaths(
                    paths.filter(path -> path.toString().endsWith(".java")).toList());
            ((JavacTask) compiler.getTask(null, files, null, null, null, sources))
                    .parse()
                    .forEach(unit -> new Names().scan(unit, null));
        }
        assertThat(checked).isGreaterThan(50);
        assertThat(unknown).isEmpty();
    }

    private final class Names extends TreePathScanner<Void, Void> {
        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
            if (call.getMethodSelect() instanceof MemberSelectTree select) {
                String receiver = select.getExpression().toString();
                String method = select.getIdentifier().toString();
                for (int i = 0; i < call.getArguments().size(); i++) {
                    if (isName(receiver, method, i)) {
                        check(call.getArguments().get(i), receiver.equals("problems"));
                    }
                }
            }
            return super.visitMethodInvocation(call, null);
        }

        @Override
        public Void visitAnnotation(AnnotationTree annotation, Void unused) {
            if (annotation.getAnnotationType().toString().equals("From")) {
                ExpressionTree value = annotation.getArguments().get(0);
                (value instanceof NewArrayTree names ? names.getInitializers() : List.of(value))
                        .forEach(name -> check(name, false));
            }
            return null;
        }

        /** Inside a record's own check a name is that record's; elsewhere it may be any of its package's. */
        private void check(ExpressionTree argument, boolean ofEnclosing) {
            if (!(argument instanceof LiteralTree literal && literal.getValue() instanceof String name)) {
                return;
            }
            String pack = getCurrentPath().getCompilationUnit().getPackageName().toString();
            var nesting = new ArrayDeque<String>();
            boolean inCheck = false;
            for (Tree tree : getCurrentPath()) {
                inCheck |= tree instanceof MethodTree method && method.getName().contentEquals("check");
                if (tree instanceof ClassTree type) {
                    nesting.addFirst(type.getSimpleName().toString());
                }
            }
            String enclosing = pack + "." + String.join("$", nesting);
            List<Class<?>> own =
                    ofEnclosing && inCheck ? holders.computeIfAbsent(enclosing, PropertyNamesTest::holding) : List.of();
            Stream<Class<?>> candidates = !own.isEmpty()
                    ? own.stream()
                    : RECORDS.stream().filter(record -> isNear(record.getPackageName(), pack));
            checked++;
            if (candidates.noneMatch(record -> has(Shape.of(record).type(), PropertyPath.parse(name)))) {
                unknown.add(enclosing + ": " + name);
            }
        }
    }

    private static boolean isName(String receiver, String method, int position) {
        return switch (method) {
            case "add", "warn" -> position != 1 && PROBLEMS.matcher(receiver).matches();
            case "isKnown", "isLeftOut", "atMostOne", "exactlyOne" ->
                PROBLEMS.matcher(receiver).matches();
            case "with" ->
                receiver.equals("Records")
                        ? position == 1
                        : position == 0
                                && (REF.matcher(receiver).matches()
                                        || PROPERTIES.matcher(receiver).matches());
            case "get" -> PROPERTIES.matcher(receiver).matches();
            case "required" -> receiver.equals("Rules") && position == 1;
            default -> false;
        };
    }

    /** A provider's client, and the lifecycle of guests, serve the records of other packages. */
    private static boolean isNear(String recordsPackage, String pack) {
        return recordsPackage.startsWith(pack)
                || recordsPackage.endsWith(".client")
                || (pack.matches(".*\\.(client|guest)")
                        && recordsPackage.startsWith(pack.substring(0, pack.lastIndexOf('.'))));
    }

    private static List<Class<?>> holding(String name) {
        return RECORDS.stream().filter(record -> holds(record, name)).toList();
    }

    /** Whether the record is the named one, or has it inlined. */
    private static boolean holds(Class<?> record, String name) {
        return record.getName().equals(name)
                || Arrays.stream(record.getRecordComponents())
                        .anyMatch(part -> part.isAnnotationPresent(Inline.class) && holds(part.getType(), name));
    }

    private static boolean has(Type type, PropertyPath path) {
        if (path.steps().isEmpty()) {
            return true;
        }
        if (type instanceof Type.Block block) {
            return block.shape()
                    .field(path.property())
                    .filter(field -> has(field.type(), path.rest()))
                    .isPresent();
        }
        return type instanceof Type.Many many
                ? has(many.element(), path.rest())
                : type instanceof Type.Dict dict && has(dict.element(), path.rest());
    }

    private static boolean isShape(Class<?> record) {
        try {
            return !Shape.of(record).fields().isEmpty();
        } catch (IllegalArgumentException | ClassCastException notOfProperties) {
            return false;
        }
    }
}
