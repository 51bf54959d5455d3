package dev.genet.internal.servlet.wire;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * What a servlet reads: the body, its parts, and the application's resources. Streams and parts go
 * by number.
 */
public interface HostInputs {
  int openBody() throws IOException;

  void openBodyText() throws IOException;

  /** Null at its end. */
  @Nullable String readBodyText() throws IOException;

  void closeBodyText() throws IOException;

  PartFacts[] parts() throws IOException, ExecutionException;

  int openPart(int part) throws IOException;

  void savePart(int part, String fileName) throws IOException;

  void deletePart(int part) throws IOException;

  /** Negative if there is none. */
  int openResource(String path);

  Chunk read(int stream) throws IOException;

  void closeInput(int stream) throws IOException;
}
