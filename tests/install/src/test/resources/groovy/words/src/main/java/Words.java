public class Words {
  public static String greeting() {
    return "hello";
  }
}
