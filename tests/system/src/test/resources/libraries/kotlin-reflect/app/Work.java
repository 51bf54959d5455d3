package app;

import kotlin.Pair;
import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.full.KClasses;

public class Work {
  public static String run() throws Exception {
    var pair = JvmClassMappingKt.getKotlinClass(Pair.class);
    Pair<?, ?> made = KClasses.getPrimaryConstructor(pair).call("ann", 5);
    return KClasses.getMemberProperties(pair).stream().map(part -> part.getName() + "=" + part.get(made)).toList().toString();
  }
}
