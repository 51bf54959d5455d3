package dev.genet.internal.jvm;

/** What an enclave gets only if its kept code needs it. */
public enum Capability {
  SEALING("sealing"),
  TEMPORARY_FILES("temporary-files");

  private final String spelling;

  Capability(String spelling) {
    this.spelling = spelling;
  }

  /** As the jail's orders name it. */
  @Override
  public String toString() {
    return spelling;
  }
}
