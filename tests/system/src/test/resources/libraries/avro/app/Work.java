package app;

import java.io.ByteArrayOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.*;
import org.apache.avro.generic.*;

public class Work {
  public static String run() throws Exception {
    Schema schema = new Schema.Parser().parse("""
        {"type":"record","name":"Pay","fields":[{"name":"to","type":"string"},{"name":"cents","type":"long","default":5}]}""");
    var file = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(CodecFactory.deflateCodec(6)).create(schema, file);
      writer.append(new GenericRecordBuilder(schema).set("to", "ann").build());
    }
    try (var reader = new DataFileReader<GenericRecord>(new SeekableByteArrayInput(file.toByteArray()), new GenericDatumReader<>())) {
      return reader.next().toString();
    }
  }
}
