package dev.genet.internal.partitioner.shred;

import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.JdkInternals;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Describes the modules that have something kept, those that they require, and Genet's own. */
final class ModuleDescriptors {

  private ModuleDescriptors() {}

  static void addTo(SortedMap<String, SortedMap<String, byte[]>> modules, JdkSlice slice) {
    SortedMap<String, JdkModule> all = slice.program().jdk().modules();
    List<String> names = new ArrayList<>(modules.keySet());
    names.remove(ClassLibrary.GENET);
    for (int i = 0; i < names.size(); i++) {
      JdkModule module = Objects.requireNonNull(all.get(names.get(i)));
      module.descriptor().requires().stream()
          .map(ModuleDescriptor.Requires::name)
          .filter(name -> all.containsKey(name) && !names.contains(name))
          .forEach(names::add);
      SortedMap<String, byte[]> files =
          modules.computeIfAbsent(module.label(), key -> new TreeMap<>());
      files.put(JdkModule.DESCRIPTOR, edit(module, slice, files.keySet()));
    }
    SortedMap<String, byte[]> own = Objects.requireNonNull(modules.get(ClassLibrary.GENET));
    own.put(
        JdkModule.DESCRIPTOR,
        describeGenet(slice.program().jdk().target(), own.keySet(), new TreeSet<>(names)));
  }

  /** Drops the services that nothing loads, and the hashes of other modules, which have changed. */
  private static byte[] edit(JdkModule module, JdkSlice slice, Set<String> files) {
    ClassNode node = new ClassNode();
    new ClassReader(module.read(JdkModule.DESCRIPTOR)).accept(node, 0);
    node.attrs = null;
    // Without the hashes, stack traces would show it.
    node.module.version = null;
    node.innerClasses.clear();
    if (node.module.provides != null) {
      node.module.provides.removeIf(
          provides -> slice.servicesLeftOut().contains(provides.service.replace('/', '.')));
    }
    node.module.packages =
        module.descriptor().packages().stream()
            .map(name -> name.replace('.', '/'))
            .sorted()
            .collect(Collectors.toList());
    // The JDK's own code calls these, and so does all the rest.
    exportPackagesOf(files.stream().filter(file -> file.startsWith("dev/genet/")), node.module);
    ClassWriter out = new ClassWriter(0);
    node.accept(out);
    return out.toByteArray();
  }

  /** It requires all the others, so that the JVM starts with them. */
  private static byte[] describeGenet(
      JdkTarget target, Set<String> files, SortedSet<String> others) {
    ClassWriter out = new ClassWriter(0);
    out.visit(target.classFileVersion(), Opcodes.ACC_MODULE, "module-info", null, null, null);
    ModuleVisitor module = out.visitModule(ClassLibrary.GENET, 0, null);
    others.forEach(name -> module.visitRequire(name, 0, null));
    exportPackagesOf(files.stream(), module);
    if (files.contains(JdkInternals.SYSTEM_LOGGERS + ".class")) {
      module.visitProvide(JdkInternals.LOGGER_FINDER, JdkInternals.SYSTEM_LOGGERS);
    }
    return out.toByteArray();
  }

  private static void exportPackagesOf(Stream<String> files, ModuleVisitor module) {
    for (String name : files.map(FilenameUtils::getPathNoEndSeparator).distinct().toList()) {
      module.visitPackage(name);
      module.visitExport(name, 0);
    }
  }
}
