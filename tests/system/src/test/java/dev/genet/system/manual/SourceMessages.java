package dev.genet.system.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Reads the texts out of the product's Java and C. An ellipsis stands for each computed part. */
final class SourceMessages {
  /** The exceptions and the methods that take a message for the user. */
  private static final Pattern REPORTS =
      Pattern.compile(
          "(Audit|BadInput|Enclave|InputRejected|OutputBlocked)Exception|Refusal"
              + "|(?s:.*\\.)?(die|error|fail|refusal|refuse|reject|warn)");

  private static final String C_STRING = "\"(?:[^\"\\\\\n]|\\\\.)*+\"";
  private static final String C_MACROS = "\\s*+(?:[A-Z_]++\\s*+)*+";
  private static final Pattern C_TEXT =
      Pattern.compile(C_STRING + "(?:" + C_MACROS + C_STRING + ")*+");
  private static final Pattern C_REFUSAL =
      Pattern.compile("\\brefuse\\w*\\((?:" + C_STRING + "|[^;\"{])*+;");

  record Report(Path file, String text) {
    @Override
    public String toString() {
      return file.getFileName() + ": " + text;
    }
  }

  /** Every text, whatever it is for. */
  final List<String> texts = new ArrayList<>();

  /** The text of each place that reports an error or a warning. */
  final List<Report> reports = new ArrayList<>();

  SourceMessages() throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      var java = files.getJavaFileObjectsFromPaths(productFiles(".java"));
      for (CompilationUnitTree unit :
          ((JavacTask) compiler.getTask(null, files, null, null, null, java)).parse()) {
        readJava(unit);
      }
    }
    for (Path file : productFiles(".c")) {
      String source = Files.readString(file);
      texts.addAll(textsInC(source));
      C_REFUSAL.matcher(source).results().forEach(call -> report(file, textsInC(call.group())));
    }
  }

  private static List<Path> productFiles(String suffix) {
    return Sources.endingIn(suffix).stream()
        .filter(
            file ->
                App.CHECKOUT
                    .relativize(file)
                    .toString()
                    .matches("(?!benchmarks/).*/src/main/(java/dev/genet|c)/.*"))
        .toList();
  }

  /** A place that only passes on what another one wrote has no sentence of its own. */
  private void report(Path file, List<String> parts) {
    String text = String.join("…", parts);
    if (text.split("\\p{Alpha}{2,}", -1).length > 4) {
      reports.add(new Report(file, text));
    }
  }

  private static List<String> textsInC(String source) {
    return C_TEXT
        .matcher(source)
        .results()
        .map(text -> text.group().replaceAll("\"\\s+[A-Z_]+\\s+\"", "…"))
        .map(text -> text.replaceAll("\"\\s+\"|^\"|\"$", "").replace("\\\"", "\""))
        .toList();
  }

  private void readJava(CompilationUnitTree unit) {
    Path file = Path.of(unit.getSourceFile().toUri());
    texts.addAll(textsIn(List.of(unit)));
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitNewClass(NewClassTree made, Void unused) {
        onCall(made.getIdentifier(), made.getArguments());
        return super.visitNewClass(made, null);
      }

      @Override
      public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        onCall(call.getMethodSelect(), call.getArguments());
        return super.visitMethodInvocation(call, null);
      }

      private void onCall(Tree callee, List<? extends Tree> arguments) {
        if (REPORTS.matcher(callee.toString()).matches()) {
          report(file, textsIn(arguments));
        }
      }
    }.scan(unit, null);
  }

  /** One text for each concatenation, with all the literals below it. */
  private static List<String> textsIn(List<? extends Tree> trees) {
    List<String> found = new ArrayList<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitLiteral(LiteralTree literal, Void unused) {
        if (literal.getValue() instanceof String text) {
          found.add(text);
        }
        return null;
      }

      @Override
      public Void visitBinary(BinaryTree binary, Void unused) {
        if (binary.getKind() != Tree.Kind.PLUS) {
          return super.visitBinary(binary, null);
        }
        found.add(operand(binary.getLeftOperand()) + operand(binary.getRightOperand()));
        return null;
      }
    }.scan(trees, null);
    return found;
  }

  private static String operand(Tree tree) {
    boolean isText = tree.getKind() == Tree.Kind.PLUS || tree.getKind() == Tree.Kind.STRING_LITERAL;
    String edge = isText ? "" : "…";
    return textsIn(List.of(tree)).stream().collect(Collectors.joining("…", edge, edge));
  }
}
