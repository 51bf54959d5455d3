package app;

import com.google.protobuf.*;
import com.google.protobuf.util.JsonFormat;

public class Work {
  public static String run() throws Exception {
    Api.Builder api = Api.newBuilder();
    JsonFormat.parser().merge("{\"name\":\"bank\",\"methods\":[{\"name\":\"pay\"}]}", api);
    Api back = Any.parseFrom(Any.pack(api.build()).toByteArray()).unpack(Api.class);
    return back + JsonFormat.printer().print(back);
  }
}
