package app;

import java.io.ByteArrayInputStream;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.xml.security.Init;
import org.apache.xml.security.signature.XMLSignature;
import org.apache.xml.security.transforms.Transforms;

public class Work {
  public static String run() throws Exception {
    Init.init();
    var parsers = DocumentBuilderFactory.newInstance();
    parsers.setNamespaceAware(true);
    var bill = parsers.newDocumentBuilder().parse(new ByteArrayInputStream("<bill><sum>12</sum></bill>".getBytes()));
    var signature = new XMLSignature(bill, "", XMLSignature.ALGO_ID_MAC_HMAC_SHA256);
    bill.getDocumentElement().appendChild(signature.getElement());
    var transforms = new Transforms(bill);
    transforms.addTransform(Transforms.TRANSFORM_ENVELOPED_SIGNATURE);
    signature.addDocument("", transforms, "http://www.w3.org/2001/04/xmlenc#sha256");
    var key = new SecretKeySpec(new byte[32], "HmacSHA256");
    signature.sign(key);
    return new XMLSignature(signature.getElement(), "").checkSignatureValue(key) + " " + signature.getElement().getTextContent();
  }
}
