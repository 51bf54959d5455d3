package app;

import java.io.ByteArrayOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.*;
import org.apache.pdfbox.pdmodel.encryption.*;

public class Work {
  public static String run() throws Exception {
    var file = new ByteArrayOutputStream();
    try (var pdf = new PDDocument()) {
      pdf.addPage(new PDPage());
      pdf.getDocumentInformation().setTitle("Statement");
      try (var page = new PDPageContentStream(pdf, pdf.getPage(0))) {
        page.addRect(10, 10, 100, 50);
        page.stroke();
      }
      var policy = new StandardProtectionPolicy("owner", "reader", new AccessPermission());
      policy.setEncryptionKeyLength(256);
      pdf.protect(policy);
      pdf.save(file);
    }
    try (var pdf = Loader.loadPDF(file.toByteArray(), "reader")) {
      return pdf.getDocumentInformation().getTitle() + " " + new String(pdf.getPage(0).getContents().readAllBytes());
    }
  }
}
