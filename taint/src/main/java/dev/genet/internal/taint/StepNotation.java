package dev.genet.internal.taint;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.tracker.weave.ClassWeaver;
import dev.genet.internal.tracker.weave.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Turns the steps of {@code flows.txt} into the text that {@link Summary} parses. */
final class StepNotation {
  private static final List<String> STEP_CLASSES =
      List.of(
          "Steps",
          "Elements",
          "Ranges",
          "Memory",
          "Mappings",
          "Natives",
          "Downcalls",
          "FieldLabels",
          "FileLabels",
          "Sinks",
          "Generated");
  private static final Pattern STEP = Pattern.compile("(?:(.+)=)?(\\w+)\\((.*)\\)");

  private final Map<String, String> callsByName = new HashMap<>();

  StepNotation(TrackerCode tracker) {
    for (String owner : STEP_CLASSES) {
      for (MethodNode method : tracker.declarationOf(TrackerCode.PACKAGE + owner).methods) {
        if ((method.access & Opcodes.ACC_PUBLIC) != 0) {
          callsByName.put(method.name, owner + "@" + method.name + "@" + method.desc);
        }
      }
    }
  }

  String resolve(Summary.Kind kind, String steps, MethodInfo callee) {
    List<String> words =
        new ArrayList<>(List.of(String.valueOf(List.of(Summary.Kind.values()).indexOf(kind))));
    for (String word : steps.split(" ", -1)) {
      Matcher step = STEP.matcher(word);
      if (word.equals("|")) {
        words.add(word);
      } else if (word.endsWith("(*)")) {
        referencesOf(callee)
            .forEach(index -> words.add(callOf(word.replace("(*)", "")) + "@" + index));
      } else if (step.matches()) {
        words.add(
            (step.group(1) == null ? "" : operandOf(step.group(1), callee) + "=")
                + callOf(step.group(2))
                + Arrays.stream(step.group(3).split(",", -1))
                    .map(operand -> operandOf(operand, callee))
                    .collect(Collectors.joining(",", "@", "")));
      } else if (!word.isEmpty()) {
        throw new IllegalStateException("No step: " + word);
      }
    }
    return String.join(" ", words);
  }

  /** The numbers of the arguments that are references. A receiver is the first. */
  static List<Integer> referencesOf(MethodInfo method) {
    List<Integer> numbers = new ArrayList<>(method.isStatic() ? List.of() : List.of(0));
    int number = numbers.size();
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      if (parameter.getSort() >= Type.ARRAY) {
        numbers.add(number);
      }
      number++;
    }
    return numbers;
  }

  private String callOf(String name) {
    return Objects.requireNonNull(callsByName.get(name), name);
  }

  private static String operandOf(String operand, MethodInfo callee) {
    if (operand.equals("w")) {
      return "#" + widthOf(callee.name());
    } else if (!operand.startsWith("0.")) {
      return operand;
    } else if (callee.isStatic()) {
      throw new IllegalStateException(callee + " has no receiver for " + operand);
    }
    String name = operand.substring(2);
    ClassInfo owner = callee.owner();
    FieldInfo field =
        owner.lineage().stream()
            .flatMap(type -> type.fields().stream())
            .filter(known -> known.name().equals(name.replace(ClassWeaver.SHADOW, "")))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(owner + " has no field " + name));
    return String.join(
        ".", "0", owner.name(), name, name.endsWith(ClassWeaver.SHADOW) ? "B" : field.node().desc);
  }

  /** One byte is enough to find a reference. */
  private static int widthOf(String accessor) {
    if (accessor.matches(".*(Long|Double).*")) {
      return Long.BYTES;
    }
    return accessor.matches(".*(Int|Float).*")
        ? Integer.BYTES
        : accessor.matches(".*(Short|Char).*") ? Short.BYTES : 1;
  }
}
