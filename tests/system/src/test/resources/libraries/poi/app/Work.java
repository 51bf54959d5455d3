package app;

import java.io.*;
import org.apache.poi.ss.usermodel.*;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

public class Work {
  public static String run() throws Exception {
    var file = new ByteArrayOutputStream();
    try (Workbook book = new XSSFWorkbook()) {
      Row row = book.createSheet("Pay").createRow(0);
      row.createCell(0).setCellValue(4200);
      row.createCell(1).setCellFormula("SUM(A1, 5)");
      book.write(file);
    }
    try (Workbook book = WorkbookFactory.create(new ByteArrayInputStream(file.toByteArray()))) {
      return book.getCreationHelper().createFormulaEvaluator().evaluate(book.getSheetAt(0).getRow(0).getCell(1)).formatAsString();
    }
  }
}
