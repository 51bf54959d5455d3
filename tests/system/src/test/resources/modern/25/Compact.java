import module java.base;

static class Inside {
  private static final ScopedValue<String> USER = ScopedValue.newInstance();

  String greet(String name) {
    return ScopedValue.where(USER, name).call(() -> nested(2) + ScopedValue.where(USER, "inner").call(USER::get))
        + USER.orElse("unbound");
  }

  private String nested(int depth) { return depth == 0 ? USER.get() : nested(depth - 1); }

  List<Object> gather(List<Integer> numbers) {
    Gatherer<Integer, ?, Integer> untilLarge = Gatherer.of((_, number, next) -> number < 4 && next.push(number));
    return List.of(
        numbers.stream().gather(Gatherers.windowFixed(2)).toList(),
        numbers.stream().gather(Gatherers.windowSliding(3)).toList(),
        numbers.stream().gather(Gatherers.scan(() -> 0, Integer::sum).andThen(untilLarge)).toList(),
        numbers.parallelStream().gather(Gatherers.fold(() -> "", (text, number) -> text + number)).toList(),
        numbers.stream().gather(Gatherers.mapConcurrent(2, number -> number * number)).toList());
  }

  List<List<String>> pairs(Stream<String> words) { return words.gather(Gatherers.windowFixed(2)).toList(); }
  Stream<String> words() { return Stream.of("a", "b", "c"); }

  void say(String text) { IO.println(text); }
}

final Inside inside = new Inside();

void main() {
  inside.say(inside.greet("ada"));
  IO.println(inside.gather(List.of(1, 2, 3, 4, 5)));
  IO.println(inside.pairs(Stream.of("x", "y", "z")));
  IO.println(inside.words().gather(Gatherers.windowSliding(2)).toList());
}
