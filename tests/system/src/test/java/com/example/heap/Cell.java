package com.example.heap;

/** What the mutator links. Its fields say what it must look like wherever it moves. */
class Cell implements Cloneable {
  final long id;
  Object left;
  volatile Object right;
  int hash;

  Cell(long id) {
    this.id = id;
  }

  Cell copy() {
    try {
      Cell copy = (Cell) super.clone();
      copy.hash = 0;
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** Its last field lies on a later card than its header. */
  @SuppressWarnings("MultiVariableDeclaration")
  static final class Wide extends Cell {
    long p0,
        p1,
        p2,
        p3,
        p4,
        p5,
        p6,
        p7,
        p8,
        p9,
        p10,
        p11,
        p12,
        p13,
        p14,
        p15,
        p16,
        p17,
        p18,
        p19,
        p20,
        p21,
        p22,
        p23,
        p24,
        p25,
        p26,
        p27,
        p28,
        p29,
        p30,
        p31,
        p32,
        p33,
        p34,
        p35,
        p36,
        p37,
        p38,
        p39,
        p40,
        p41,
        p42,
        p43,
        p44,
        p45,
        p46,
        p47,
        p48,
        p49,
        p50,
        p51,
        p52,
        p53,
        p54,
        p55,
        p56,
        p57,
        p58,
        p59,
        p60,
        p61,
        p62,
        p63,
        p64,
        p65,
        p66,
        p67,
        p68,
        p69;
    Object far;

    Wide(long id) {
      super(id);
    }
  }
}
