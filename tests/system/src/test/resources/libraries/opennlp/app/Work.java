package app;

import java.io.*;
import opennlp.tools.doccat.*;
import opennlp.tools.util.*;

public class Work {
  public static String run() throws Exception {
    var samples = ObjectStreamUtils.createObjectStream(
        new DocumentSample("fraud", "urgent wire gift card".split(" ")), new DocumentSample("fine", "monthly rent paid".split(" ")));
    var training = TrainingParameters.defaultParams();
    training.put(TrainingParameters.CUTOFF_PARAM, 0);
    var file = new ByteArrayOutputStream();
    DocumentCategorizerME.train("en", samples, training, new DoccatFactory()).serialize(file);
    var model = new DocumentCategorizerME(new DoccatModel(new ByteArrayInputStream(file.toByteArray())));
    return model.getBestCategory(model.categorize("wire a gift".split(" ")));
  }
}
