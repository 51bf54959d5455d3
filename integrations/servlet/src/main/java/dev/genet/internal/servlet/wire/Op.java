package dev.genet.internal.servlet.wire;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Refusal;

/**
 * All that the enclave can have the host do with the container's objects. In a batch, each is
 * followed by whether the enclave awaits its outcome, and a {@link Row} of arguments.
 */
public enum Op {
  METHOD(Target.REQUEST),
  REQUEST_URI(Target.REQUEST),
  REQUEST_URL(Target.REQUEST),
  QUERY_STRING(Target.REQUEST),
  PROTOCOL(Target.REQUEST),
  SCHEME(Target.REQUEST),
  CONTEXT_PATH(Target.REQUEST),
  SERVLET_PATH(Target.REQUEST),
  PATH_INFO(Target.REQUEST),
  PATH_TRANSLATED(Target.REQUEST),
  MAPPING(Target.REQUEST),
  DISPATCHER_TYPE(Target.REQUEST),
  REQUEST_TYPE(Target.REQUEST),
  REQUEST_LENGTH(Target.REQUEST),
  REQUEST_ENCODING(Target.REQUEST),
  SET_REQUEST_ENCODING(Target.REQUEST),
  SERVER_NAME(Target.REQUEST),
  SERVER_PORT(Target.REQUEST),
  REMOTE_ADDRESS(Target.REQUEST),
  REMOTE_HOST(Target.REQUEST),
  REMOTE_PORT(Target.REQUEST),
  LOCAL_ADDRESS(Target.REQUEST),
  LOCAL_NAME(Target.REQUEST),
  LOCAL_PORT(Target.REQUEST),
  IS_SECURE(Target.REQUEST),
  REQUEST_ID(Target.REQUEST),
  PROTOCOL_REQUEST_ID(Target.REQUEST),
  CONNECTION(Target.REQUEST),
  LOCALES(Target.REQUEST),
  COOKIES(Target.REQUEST),
  HEADER(Target.REQUEST),
  HEADERS(Target.REQUEST),
  HEADER_NAMES(Target.REQUEST),
  INT_HEADER(Target.REQUEST),
  DATE_HEADER(Target.REQUEST),
  TRAILERS(Target.REQUEST),
  ARE_TRAILERS_READY(Target.REQUEST),
  PARAMETER(Target.REQUEST),
  PARAMETER_VALUES(Target.REQUEST),
  PARAMETER_NAMES(Target.REQUEST),
  PARAMETER_MAP(Target.REQUEST),
  AUTH_TYPE(Target.REQUEST),
  REMOTE_USER(Target.REQUEST),
  PRINCIPAL(Target.REQUEST),
  IS_IN_ROLE(Target.REQUEST),
  AUTHENTICATE(Target.REQUEST),
  LOG_IN(Target.REQUEST),
  LOG_OUT(Target.REQUEST),
  REQUESTED_SESSION_ID(Target.REQUEST),
  IS_SESSION_ID_VALID(Target.REQUEST),
  IS_SESSION_ID_FROM_COOKIE(Target.REQUEST),
  IS_SESSION_ID_FROM_URL(Target.REQUEST),
  CHANGE_SESSION_ID(Target.REQUEST),

  OPEN_BODY(Target.INPUT),
  OPEN_BODY_TEXT(Target.INPUT),
  READ_BODY_TEXT(Target.INPUT),
  CLOSE_BODY_TEXT(Target.INPUT),
  PARTS(Target.INPUT),
  OPEN_PART(Target.INPUT),
  SAVE_PART(Target.INPUT),
  DELETE_PART(Target.INPUT),
  OPEN_RESOURCE(Target.INPUT),
  READ(Target.INPUT),
  CLOSE_INPUT(Target.INPUT),

  STATUS(Target.RESPONSE),
  SET_STATUS(Target.RESPONSE),
  RESPONSE_HEADER(Target.RESPONSE),
  RESPONSE_HEADERS(Target.RESPONSE),
  RESPONSE_HEADER_NAMES(Target.RESPONSE),
  HAS_RESPONSE_HEADER(Target.RESPONSE),
  SET_HEADER(Target.RESPONSE),
  ADD_HEADER(Target.RESPONSE),
  ADD_COOKIE(Target.RESPONSE),
  RESPONSE_TYPE(Target.RESPONSE),
  SET_RESPONSE_TYPE(Target.RESPONSE),
  RESPONSE_ENCODING(Target.RESPONSE),
  SET_RESPONSE_ENCODING(Target.RESPONSE),
  SET_RESPONSE_LENGTH(Target.RESPONSE),
  RESPONSE_LOCALE(Target.RESPONSE),
  SET_RESPONSE_LOCALE(Target.RESPONSE),
  BUFFER_SIZE(Target.RESPONSE),
  SET_BUFFER_SIZE(Target.RESPONSE),
  IS_COMMITTED(Target.RESPONSE),
  RESET(Target.RESPONSE),
  RESET_BUFFER(Target.RESPONSE),
  SEND_ERROR(Target.RESPONSE),
  SEND_REDIRECT(Target.RESPONSE),
  ENCODE_URL(Target.RESPONSE),
  ENCODE_REDIRECT_URL(Target.RESPONSE),
  PROMISE_TRAILERS(Target.RESPONSE),
  SET_TRAILERS(Target.RESPONSE),

  OPEN_STREAM(Target.OUTPUT),
  WRITE_BYTES(Target.OUTPUT),
  FLUSH_STREAM(Target.OUTPUT),
  CLOSE_STREAM(Target.OUTPUT),
  OPEN_WRITER(Target.OUTPUT),
  WRITE_TEXT(Target.OUTPUT),
  FLUSH_WRITER(Target.OUTPUT),
  CLOSE_WRITER(Target.OUTPUT),
  HAS_WRITER_FAILED(Target.OUTPUT),
  FLUSH_BUFFER(Target.OUTPUT),

  SESSION(Target.STATE),
  SESSION_ID(Target.STATE),
  SESSION_CREATED(Target.STATE),
  SESSION_ACCESSED(Target.STATE),
  SESSION_INTERVAL(Target.STATE),
  SET_SESSION_INTERVAL(Target.STATE),
  IS_SESSION_NEW(Target.STATE),
  INVALIDATE_SESSION(Target.STATE),
  ATTRIBUTE(Target.STATE),
  ATTRIBUTE_NAMES(Target.STATE),
  SET_ATTRIBUTE(Target.STATE),
  REMOVE_ATTRIBUTE(Target.STATE),

  LOG(Target.CONTEXT),
  MIME_TYPE(Target.CONTEXT),
  RESOURCE_PATHS(Target.CONTEXT),
  REAL_PATH(Target.CONTEXT),
  SESSION_TIMEOUT(Target.CONTEXT),
  DEFAULT_REQUEST_ENCODING(Target.CONTEXT),
  DEFAULT_RESPONSE_ENCODING(Target.CONTEXT),

  ALLOWED_METHODS(Target.CALL),

  /** Fails as the first operation did whose outcome the enclave did not wait for. */
  CATCH_UP(Target.CALL),

  /** The servlet ended with the host's last failure: itself, or in a ServletException. */
  RETHROW(Target.CALL);

  /** Which part of the host performs an operation. */
  public enum Target {
    REQUEST,
    INPUT,
    RESPONSE,
    OUTPUT,
    STATE,
    CONTEXT,
    CALL
  }

  private static final Op[] ALL = values();

  public final Target target;

  Op(Target target) {
    this.target = target;
  }

  public static Op read(Cursor in) {
    int number = in.getCount();
    if (number >= ALL.length) {
      throw Refusal.malformed("an operation is unknown");
    }
    return ALL[number];
  }
}
