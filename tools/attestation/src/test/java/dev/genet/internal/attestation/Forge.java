package dev.genet.internal.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.Arrays;

/** Makes a quote and its collateral under a root of its own. A test changes the fields first. */
@SuppressWarnings("JavaUtilDate")
final class Forge {
  static final Instant NOW = Instant.parse("2026-01-15T00:00:00Z");
  static final String ROOT = "Intel SGX Root CA";
  static final String AUTHORITY = "Intel SGX PCK Platform CA";
  static final String PCK = "Intel SGX PCK Certificate";
  static final String SIGNER = "Intel SGX TCB Signing";

  private final KeyPair root = newKey();
  private final KeyPair authority = newKey();
  private final KeyPair pck = newKey();
  private final KeyPair signer = newKey();
  private final KeyPair attestation = newKey();

  final Set<String> revoked = new HashSet<>();
  final Set<String> expired = new HashSet<>();
  final Set<String> early = new HashSet<>();
  final Set<String> signedByAStranger = new HashSet<>();
  final int[] versions = new int[17];
  String signerName = SIGNER;
  boolean authorityIsCa = true;
  int quoteVersion = 3;
  int tcbVersion = 3;
  int tcbEvaluation = 17;
  int qeEvaluation = 17;
  UnaryOperator<String> changeTcbInfo = text -> text;
  UnaryOperator<String> changeIdentity = text -> text;
  Consumer<byte[]> changeQuotingReport = report -> {};
  Consumer<byte[]> changeReport = report -> {};

  Forge() {
    Arrays.fill(versions, 5);
  }

  QuoteVerifier verifier() {
    return new QuoteVerifier(DigestUtils.sha256Hex(root.getPublic().getEncoded()));
  }

  Attestation verify() throws Exception {
    return verifier().verify(quote(), collateral(), NOW);
  }

  byte[] quote() throws Exception {
    byte[] report = new byte[Report.BYTES];
    java.util.Arrays.fill(report, 64, 96, (byte) 0xaa);
    java.util.Arrays.fill(report, 128, 160, (byte) 0xbb);
    report[256] = 7;
    report[258] = 3;
    changeReport.accept(report);
    byte[] header =
        HexFormat.of().parseHex("030002000000000000000000939a7233f79c4ca9940a0db3957f0607");
    header[0] = (byte) quoteVersion;
    byte[] descriptor = HexFormat.of().parseHex(quoteVersion == 5 ? "010080010000" : "");
    byte[] signed = Arrays.concatenate(Arrays.copyOf(header, 48), descriptor, report);

    byte[] encoded = attestation.getPublic().getEncoded();
    byte[] key = Arrays.copyOfRange(encoded, encoded.length - 64, encoded.length);
    byte[] extra = {1, 2, 3};
    byte[] quoting = new byte[Report.BYTES];
    quoting[48] = 0x15;
    java.util.Arrays.fill(quoting, 128, 160, (byte) 0xcc);
    quoting[256] = 1;
    quoting[258] = 8;
    System.arraycopy(DigestUtils.sha256(Arrays.concatenate(key, extra)), 0, quoting, 320, 32);
    changeQuotingReport.accept(quoting);

    byte[] chain =
        (certificate(PCK, pck, AUTHORITY, authority, false) + authorityChain() + "\0")
            .getBytes(UTF_8);
    int certification = Report.BYTES + 64 + 2 + extra.length + 6 + chain.length;
    int rest = 2 * 64 + (quoteVersion > 3 ? 6 : 0) + certification;
    ByteBuffer quote =
        ByteBuffer.allocate(signed.length + 4 + rest)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(signed)
            .putInt(rest)
            .put(sign("quote", attestation, signed))
            .put(key);
    if (quoteVersion > 3) {
      quote.putShort((short) 6).putInt(certification);
    }
    return quote
        .put(quoting)
        .put(sign("quoting report", pck, quoting))
        .putShort((short) extra.length)
        .put(extra)
        .putShort((short) 5)
        .putInt(chain.length)
        .put(chain)
        .array();
  }

  String authorityChain() throws Exception {
    return certificate(AUTHORITY, authority, ROOT, root, authorityIsCa)
        + certificate(ROOT, root, ROOT, root, true);
  }

  Collateral collateral() throws Exception {
    // Out of order, which must not matter.
    String levels =
        String.join(
            ",",
            level(3, "ConfigurationNeeded", "'SA-2'"),
            level(5, "UpToDate", ""),
            level(6, "UpToDate", ""),
            level(4, "SWHardeningNeeded", "'SA-1'"),
            level(2, "Revoked", ""));
    String tcbInfo =
        (tcbVersion == 2 ? "'version':2" : "'id':'SGX','version':" + tcbVersion)
            + ",'tcbEvaluationDataNumber':"
            + tcbEvaluation
            + ",'fmspc':'00A0','pceId':'0000','tcbType':0,'tcbLevels':["
            + levels
            + "]";
    String identity =
        "'id':'QE','version':2,'tcbEvaluationDataNumber':"
            + qeEvaluation
            + ",'miscselect':'00000000','miscselectMask':'FFFFFFFF','attributes':'11"
            + "00".repeat(15)
            + "','attributesMask':'FB"
            + "FF".repeat(15)
            + "','mrsigner':'"
            + "CC".repeat(32)
            + "','isvprodid':1,'tcbLevels':[{'tcb':{'isvsvn':8},'tcbStatus':'UpToDate'},"
            + "{'tcb':{'isvsvn':6},'tcbStatus':'OutOfDate','advisoryIDs':['SA-0']},"
            + "{'tcb':{'isvsvn':4},'tcbStatus':'Revoked'}]";
    return new Collateral(
        crl("root CRL", ROOT, root),
        crl("PCK CRL", AUTHORITY, authority),
        statement("TCB info", changeTcbInfo.apply(tcbInfo)),
        statement("QE identity", changeIdentity.apply(identity)));
  }

  private String level(int svn, String status, String advisories) {
    List<String> old = new ArrayList<>();
    for (int i = 1; i <= 16; i++) {
      old.add("'sgxtcbcomp%02dsvn':%d".formatted(i, svn));
    }
    String components =
        tcbVersion == 2
            ? String.join(",", old)
            : "'sgxtcbcomponents':" + Collections.nCopies(16, "{'svn':" + svn + "}");
    return "{'tcb':{%s,'pcesvn':%d},'tcbStatus':'%s','advisoryIDs':[%s]}"
        .formatted(components, svn, status, advisories);
  }

  private Collateral.Statement statement(String what, String members) throws Exception {
    String json =
        "{'issueDate':'%s','nextUpdate':'%s',%s}"
            .formatted(start(what).toInstant(), end(what).toInstant(), members)
            .replace('\'', '"')
            .replace(" ", "");
    return new Collateral.Statement(
        json,
        HexFormat.of().formatHex(sign(what, signer, json.getBytes(UTF_8))),
        certificate(signerName, signer, ROOT, root, false)
            + certificate(ROOT, root, ROOT, root, true));
  }

  private String certificate(
      String name, KeyPair key, String issuer, KeyPair issuerKey, boolean isCa) throws Exception {
    var builder =
        new JcaX509v3CertificateBuilder(
                new X500Name("CN=" + issuer),
                serial(name),
                start(name),
                end(name),
                new X500Name("CN=" + name),
                key.getPublic())
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(isCa));
    if (name.equals(PCK)) {
      ASN1Encodable[] tcb = new ASN1Encodable[versions.length];
      java.util.Arrays.setAll(tcb, i -> fact(".2." + (i + 1), new ASN1Integer(versions[i])));
      ASN1Encodable[] facts = {
        fact(".2", new DERSequence(tcb)),
        fact(".3", new DEROctetString(new byte[2])),
        fact(".4", new DEROctetString(new byte[] {0, (byte) 0xa0}))
      };
      builder.addExtension(
          new ASN1ObjectIdentifier(Platform.EXTENSION), false, new DERSequence(facts));
    }
    return pem(builder.build(signerOf(name, issuerKey)));
  }

  private static DERSequence fact(String suffix, ASN1Encodable value) {
    return new DERSequence(
        new ASN1Encodable[] {new ASN1ObjectIdentifier(Platform.EXTENSION + suffix), value});
  }

  private String crl(String what, String issuer, KeyPair key) throws Exception {
    var builder =
        new X509v2CRLBuilder(new X500Name("CN=" + issuer), start(what)).setNextUpdate(end(what));
    revoked.forEach(
        name -> builder.addCRLEntry(serial(name), start(what), CRLReason.keyCompromise));
    return pem(builder.build(signerOf(what, key)));
  }

  private Date start(String what) {
    return Date.from(early.contains(what) ? NOW.plusSeconds(1) : NOW.minus(Duration.ofDays(9)));
  }

  private Date end(String what) {
    return Date.from(expired.contains(what) ? NOW.minusSeconds(1) : NOW.plus(Duration.ofDays(9)));
  }

  private static BigInteger serial(String name) {
    return new BigInteger(1, name.getBytes(UTF_8));
  }

  private ContentSigner signerOf(String what, KeyPair key) throws Exception {
    return new JcaContentSignerBuilder("SHA256withECDSA").build(orStranger(what, key).getPrivate());
  }

  private byte[] sign(String what, KeyPair key, byte[] message) throws Exception {
    Signature signature = Signature.getInstance("SHA256withECDSAinP1363Format");
    signature.initSign(orStranger(what, key).getPrivate());
    signature.update(message);
    return signature.sign();
  }

  private KeyPair orStranger(String what, KeyPair key) {
    return signedByAStranger.contains(what) ? newKey() : key;
  }

  private static String pem(Object value) throws Exception {
    StringWriter text = new StringWriter();
    try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
      writer.writeObject(value);
    }
    return text.toString();
  }

  private static KeyPair newKey() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      return generator.generateKeyPair();
    } catch (java.security.NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
