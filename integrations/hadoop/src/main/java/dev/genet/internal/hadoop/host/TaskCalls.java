package dev.genet.internal.hadoop.host;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.wire.Batch;
import dev.genet.internal.hadoop.wire.Count;
import dev.genet.internal.hadoop.wire.HostTask;
import dev.genet.internal.host.FollowUp;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers the enclave's calls for one task. It reads and writes records after it has answered,
 * while the enclave works on. So the job's formats and partitioners never run inside a callback.
 */
final class TaskCalls implements HostTask, FollowUp {
  /** Held from the start of a call to the end of its follow-up. */
  private final ReentrantLock turn = new ReentrantLock();

  // Null once the task has ended, since the enclave's stub lives longer than that.
  private @Nullable TaskInput input;
  private @Nullable TaskOutput output;

  private @Nullable Batch ready;
  private @Nullable Step due;

  /** It ends the task, whatever the enclave's code catches. */
  private @Nullable Throwable failure;

  private interface Step {
    void run() throws IOException, InterruptedException;
  }

  TaskCalls(TaskInput input, TaskOutput output) {
    this.input = input;
    this.output = output;
  }

  @Override
  public @Nullable Batch read() throws IOException {
    TaskInput from = begin(() -> input);
    Batch batch = ready;
    ready = null;
    if (batch == null || from.invitesReading()) {
      due = () -> ready = from.read();
    }
    return batch;
  }

  @Override
  public byte[] split() throws IOException {
    return now(begin(() -> input)::split);
  }

  @Override
  public void write(byte[] records, Count[] counts, long lines) throws IOException {
    TaskOutput to = begin(() -> output);
    due = () -> to.write(records, counts, lines);
  }

  @Override
  public void closeNamedOutputs() throws IOException {
    due = begin(() -> output)::closeNamedOutputs;
  }

  @Override
  public long valueOf(String group, String counter) throws IOException {
    TaskOutput of = begin(() -> output);
    return now(() -> of.valueOf(group, counter));
  }

  @Override
  public void setStatus(@Nullable String status) throws IOException {
    TaskOutput to = begin(() -> output);
    due = () -> to.setStatus(status);
  }

  @Override
  public void refuse(String reason) throws IOException {
    TaskOutput unused = begin(() -> output);
    failure = new EnclaveException(reason);
  }

  @Override
  public void followUp() {
    if (!turn.isHeldByCurrentThread()) {
      return;
    }
    Step step = due;
    due = null;
    try {
      if (step != null) {
        step.run();
      }
    } catch (Exception | Error e) {
      failure = e;
    } finally {
      turn.unlock();
    }
  }

  /** Takes no more calls. Returns the host's failure, if it had one. */
  @Nullable Throwable end() {
    turn.lock();
    try {
      input = null;
      output = null;
      ready = null;
      return failure;
    } finally {
      turn.unlock();
    }
  }

  /** Waits for the follow-up of another thread's call. */
  private <T> T begin(Supplier<@Nullable T> part) throws IOException {
    turn.lock();
    T current = part.get();
    if (failure != null) {
      throw failed();
    } else if (current == null) {
      throw new IOException("The task that this belongs to has ended. [GEN730]");
    }
    return current;
  }

  private <T> T now(Callable<T> question) throws IOException {
    try {
      return question.call();
    } catch (Exception | Error e) {
      failure = e;
      throw failed();
    }
  }

  private static IOException failed() {
    return new IOException("The host's end has failed. [GEN730]");
  }
}
