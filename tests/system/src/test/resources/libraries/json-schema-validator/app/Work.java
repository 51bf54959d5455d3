package app;

import com.networknt.schema.*;

public class Work {
  public static String run() throws Exception {
    JsonSchema schema = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012).getSchema("""
        {"type":"object","required":["to"],"properties":{"cents":{"type":"integer","minimum":1},"pan":{"pattern":"^4"}}}""");
    return schema.validate("{\"cents\":0,\"pan\":\"5\"}", InputFormat.JSON).toString();
  }
}
