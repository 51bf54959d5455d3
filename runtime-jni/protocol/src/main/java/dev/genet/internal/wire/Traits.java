package dev.genet.internal.wire;

/**
 * What the build read in the code of a class whose copies need more than their fields. A field goes
 * by its position: the class's own by name, and then those of each superclass.
 */
public final class Traits {
  /** No code changes an instance once it is made, but to fill a cache. */
  public static final int IMMUTABLE = 1;

  /** It places what it holds by hashes. */
  public static final int TABLE = 1 << 1;

  /** A map that also places its values so. */
  public static final int TWO_WAY = 1 << 2;

  /** A table that hashes all keys by identity. */
  public static final int BY_IDENTITY = 1 << 3;

  /** Its methods for serialization are kept, and may rebuild it. */
  public static final int SERIAL_FORM = 1 << 4;

  /** Its {@code readResolve} may return another object. */
  public static final int RESOLVES = 1 << 5;

  /** Its hash depends on an identity hash, whatever its fields hold. */
  public static final int LOCAL_HASH = 1 << 6;

  /** Only the fields of {@link Role#HASHED} go into its hash. Otherwise any may. */
  public static final int KNOWN_HASH = 1 << 7;

  /** A map whose {@code get} goes by hash, while its {@code containsKey} does not. */
  public static final int FINDS_BY_GET = 1 << 8;

  /** An instance that a callback returns keeps its identity until the entry call ends. */
  public static final int LINKED = 1 << 9;

  public static final Traits NONE = new Traits(0, new int[Role.COUNT][0], "");

  /** What some of a class's fields are for. */
  public static final class Role {
    /** Filled on demand with a view of the object. */
    public static final int VIEW = 0;

    /** Filled on demand by {@code hashCode}. */
    public static final int MEMO = 1;

    /** No positions: what each {@link #MEMO} holds until then. */
    public static final int MEMO_UNSET = 2;

    /** Holds a hash from the start. */
    public static final int HASH = 3;

    public static final int HASHED = 4;

    /** The arguments of the {@link #recipe}. */
    public static final int INGREDIENT = 5;

    /** Holds keys of a table that may have no way to list them. */
    public static final int KEY = 6;

    /** An array or list that a table indexes by hash. */
    public static final int SLOTS = 7;

    /** Only ever counts up. */
    public static final int COUNTER = 8;

    /** Counts up and perhaps down, as a table's size does. */
    public static final int SIZE = 9;

    public static final int COUNT = 10;

    private Role() {}
  }

  /** The name and descriptor of what computes the {@link Role#HASH} anew, or empty. */
  public final String recipe;

  private final int flags;
  private final int[][] fieldsByRole;

  public Traits(int flags, int[][] fieldsByRole, String recipe) {
    this.flags = flags;
    this.fieldsByRole = fieldsByRole;
    this.recipe = recipe;
  }

  public boolean has(int anyOfFlags) {
    return (flags & anyOfFlags) != 0;
  }

  public Traits with(int moreFlags) {
    return new Traits(flags | moreFlags, fieldsByRole, recipe);
  }

  public int[] fields(int role) {
    return fieldsByRole[role];
  }

  public boolean cachesHash() {
    return fields(Role.MEMO).length + fields(Role.HASH).length > 0;
  }

  /** Whether a copy may be wrong as it arrives. */
  public boolean needsMending() {
    return has(TABLE | RESOLVES) || cachesHash();
  }

  void write(Message out) {
    out.putCount(flags).putText(recipe);
    for (int[] fields : fieldsByRole) {
      Profiles.putInts(out, fields);
    }
  }

  static Traits read(Cursor in) {
    int flags = in.getCount();
    String recipe = in.getText();
    int[][] fieldsByRole = new int[Role.COUNT][];
    for (int role = 0; role < Role.COUNT; role++) {
      fieldsByRole[role] = Profiles.getInts(in);
    }
    return new Traits(flags, fieldsByRole, recipe);
  }
}
