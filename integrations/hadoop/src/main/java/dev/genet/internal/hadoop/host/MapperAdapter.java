package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.wire.Role;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Mapper;

/** Answers for a mapper's proxy, where other code than the task makes one. */
public final class MapperAdapter extends TaskAdapter {
  public MapperAdapter(Mapper<?, ?, ?, ?> proxy) {
    super(proxy);
  }

  public void run(Mapper<?, ?, ?, ?>.Context context) throws IOException, InterruptedException {
    runAs(Role.MAPPER, context);
  }
}
