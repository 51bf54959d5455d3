void main() {
  IO.println(Words.greeting() + " " + new Vault().describe(List.of(1, 2).reversed()));
}
