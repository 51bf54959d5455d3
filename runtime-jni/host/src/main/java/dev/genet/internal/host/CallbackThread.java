package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;

/** The host's partner of one of the enclave's own threads. It ends after that thread has. */
final class CallbackThread {
  private final Connection connection;
  private final int index;

  CallbackThread(Connection connection, int index) {
    this.connection = connection;
    this.index = index;
  }

  /** May be repeated after a full heap, which then fails the call that it met. */
  void serve() throws ChannelClosedException {
    Conversation conversation = connection.channel.callbackLane(index);
    Responder responder = new Responder(connection);
    Delivery request = new Delivery(Integer.MAX_VALUE);
    int[] place = connection.places.ofCurrentThread();
    conversation.interrupts.bind();
    conversation.unwindTo(0);
    try {
      conversation.receive(request);
      while (request.signal != Signal.END) {
        responder.serve(conversation, request, place);
        // As on the console's lane, no caller is there to hear of a broken stream.
        responder.clear();
        conversation.receive(request);
      }
    } catch (OutOfMemoryError e) {
      conversation.failure = e;
      responder.clear();
      conversation.release(request);
      // The call has failed, and its interrupt status must not end the wait for memory.
      boolean unused = Thread.interrupted();
      throw e;
    }
    connection.channel.vacancies.leave(index, conversation.lane);
  }
}
