package app;

import com.google.i18n.phonenumbers.PhoneNumberUtil;

public class Work {
  public static String run() throws Exception {
    PhoneNumberUtil phones = PhoneNumberUtil.getInstance();
    var number = phones.parse("044 668 18 00", "CH");
    return phones.isValidNumber(number) + " " + phones.format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
  }
}
