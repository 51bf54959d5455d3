package dev.genet.internal.codec;

import dev.genet.internal.wire.Profiles;
import org.jspecify.annotations.Nullable;

/**
 * How one side lets flows cross as the handles and stubs of their ports. There is none where the
 * boundary has no flow.
 */
public abstract class Flows {
  /** What crosses in the place of an object, or null if that is no matter for this class. */
  protected abstract @Nullable Object standInFor(Object value);

  /** The class number of such a stand-in. */
  protected int typeOf(Object standIn, Types types) {
    return types.numberOf(standIn.getClass());
  }

  /** What a handle of the enclave arrives as. */
  protected Object objectOf(long untrustedNumber, Class<?> handleClass, Handles handles)
      throws ReflectiveOperationException {
    return handles.objectOf(untrustedNumber, handleClass);
  }

  /**
   * In the enclave: what the application gets for an entry object that a rule permits.
   *
   * @param roots those of the request that may lead to it, or none for an answer
   */
  protected Object forHandle(Object entryObject, int rule, Profiles.Root[] roots) {
    return entryObject;
  }

  /** Likewise for a stub. */
  protected Object forStub(Object stub, int rule, Profiles.Root[] roots) {
    return stub;
  }

  /** The line of genet.xml that permits a class at a place. */
  protected static String lineAllowing(Profiles.Root place, Class<?> type) {
    return ProfileRefusal.rule("Allow", place.member, place.name, type.getName());
  }

  protected static boolean isOfJdk(Class<?> type) {
    return Jdk.owns(type);
  }
}
