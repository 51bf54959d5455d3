package dev.genet.acceptance.install;

import static org.assertj.core.api.Assertions.assertThat;

/** How a script ended, and its standard output and error as one. */
record Outcome(int status, String printed) {
  String succeeded() {
    return endedWith(0);
  }

  String endedWith(int expected) {
    assertThat(status).as(printed).isEqualTo(expected);
    return printed;
  }
}
