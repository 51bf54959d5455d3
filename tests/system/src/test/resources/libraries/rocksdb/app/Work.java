package app;

import org.rocksdb.*;

public class Work {
  public static String run() throws Exception {
    RocksDB.loadLibrary();
    try (Env memory = new RocksMemEnv(Env.getDefault());
        Options options = new Options().setCreateIfMissing(true).setEnv(memory);
        RocksDB db = RocksDB.open(options, "/bank")) {
      db.put("ann".getBytes(), "5".getBytes());
      try (RocksIterator rows = db.newIterator()) {
        rows.seekToFirst();
        return new String(rows.key()) + " " + new String(db.get("ann".getBytes()));
      }
    }
  }
}
