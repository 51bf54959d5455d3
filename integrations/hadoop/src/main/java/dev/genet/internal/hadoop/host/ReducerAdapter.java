package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.wire.Role;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Reducer;

/** Answers for a reducer's proxy, where other code than the task makes one. */
public final class ReducerAdapter extends TaskAdapter {
  public ReducerAdapter(Reducer<?, ?, ?, ?> proxy) {
    super(proxy);
  }

  public void run(Reducer<?, ?, ?, ?>.Context context) throws IOException, InterruptedException {
    runAs(Role.REDUCER, context);
  }
}
