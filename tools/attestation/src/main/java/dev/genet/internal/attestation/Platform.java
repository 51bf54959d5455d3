package dev.genet.internal.attestation;

import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;

/**
 * What a PCK certificate says of its machine.
 *
 * @param versions those of the CPU's 16 components, and then the provisioning enclave's
 */
record Platform(String fmspc, String pceId, List<Integer> versions) {
  static final String EXTENSION = "1.2.840.113741.1.13.1";
  static final int COMPONENTS = 16;

  private static final String TCB = EXTENSION + ".2";

  static Platform of(X509Certificate verified) {
    byte[] extension = verified.getExtensionValue(EXTENSION);
    QuoteRefusedException.require(extension != null, "The PCK certificate describes no platform.");
    Map<String, ASN1Encodable> facts =
        byOid(ASN1Sequence.getInstance(ASN1OctetString.getInstance(extension).getOctets()));
    Map<String, ASN1Encodable> tcb = byOid(ASN1Sequence.getInstance(fact(facts, TCB)));
    return new Platform(
        hex(fact(facts, EXTENSION + ".4")),
        hex(fact(facts, EXTENSION + ".3")),
        IntStream.rangeClosed(1, COMPONENTS + 1)
            .mapToObj(i -> ASN1Integer.getInstance(fact(tcb, TCB + "." + i)).intValueExact())
            .toList());
  }

  private static Map<String, ASN1Encodable> byOid(ASN1Sequence pairs) {
    Map<String, ASN1Encodable> values = new HashMap<>();
    for (ASN1Encodable element : pairs) {
      ASN1Sequence pair = ASN1Sequence.getInstance(element);
      values.put(
          ASN1ObjectIdentifier.getInstance(pair.getObjectAt(0)).getId(), pair.getObjectAt(1));
    }
    return values;
  }

  private static ASN1Encodable fact(Map<String, ASN1Encodable> facts, String oid) {
    ASN1Encodable fact = facts.get(oid);
    if (fact == null) {
      throw new QuoteRefusedException("The PCK certificate lacks " + oid + ".");
    }
    return fact;
  }

  private static String hex(ASN1Encodable octets) {
    return HexFormat.of().formatHex(ASN1OctetString.getInstance(octets).getOctets());
  }
}
