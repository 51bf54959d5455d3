package dev.genet.kit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.AnnotatedElement;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A test that Maven runs only with {@code -Pslow}. Otherwise it is named as left out. */
@Inherited
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Tag("slow")
@ExtendWith(Slow.Condition.class)
public @interface Slow {
  /** Excluding the tag would leave the tests out without a word. */
  final class Condition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      AnnotatedElement test = context.getElement().orElseThrow();
      if (!test.isAnnotationPresent(Slow.class)
          || Boolean.parseBoolean(System.getProperty("genet.slow", "true"))) {
        return ConditionEvaluationResult.enabled("");
      }
      System.err.println(
          "LEFT OUT "
              + context.getRequiredTestClass().getSimpleName()
              + context.getTestMethod().map(method -> "#" + method.getName()).orElse("")
              + ": it runs with -Pslow.");
      return ConditionEvaluationResult.disabled("It runs with -Pslow.");
    }
  }
}
