package dev.genet.internal.servlet.enclave;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.SessionCookieConfig;
import jakarta.servlet.SessionTrackingMode;
import jakarta.servlet.descriptor.JspConfigDescriptor;
import java.net.URL;
import java.util.EventListener;
import java.util.Map;
import java.util.Set;

/** The methods of a context that configure the container, or hand out more of its objects. */
abstract class ContextRefusals implements ServletContext {

  @Override
  public ServletContext getContext(String path) {
    throw Unsupported.call("ServletContext.getContext");
  }

  @Override
  public URL getResource(String path) {
    throw Unsupported.call("ServletContext.getResource");
  }

  @Override
  public RequestDispatcher getRequestDispatcher(String path) {
    throw Unsupported.call("ServletContext.getRequestDispatcher");
  }

  @Override
  public RequestDispatcher getNamedDispatcher(String name) {
    throw Unsupported.call("ServletContext.getNamedDispatcher");
  }

  @Override
  public boolean setInitParameter(String name, String value) {
    throw Unsupported.call("ServletContext.setInitParameter");
  }

  @Override
  public ServletRegistration.Dynamic addServlet(String name, String className) {
    throw Unsupported.call("ServletContext.addServlet");
  }

  @Override
  public ServletRegistration.Dynamic addServlet(String name, Servlet servlet) {
    throw Unsupported.call("ServletContext.addServlet");
  }

  @Override
  public ServletRegistration.Dynamic addServlet(String name, Class<? extends Servlet> type) {
    throw Unsupported.call("ServletContext.addServlet");
  }

  @Override
  public ServletRegistration.Dynamic addJspFile(String name, String file) {
    throw Unsupported.call("ServletContext.addJspFile");
  }

  @Override
  public <T extends Servlet> T createServlet(Class<T> type) {
    throw Unsupported.call("ServletContext.createServlet");
  }

  @Override
  public ServletRegistration getServletRegistration(String name) {
    throw Unsupported.call("ServletContext.getServletRegistration");
  }

  @Override
  public Map<String, ? extends ServletRegistration> getServletRegistrations() {
    throw Unsupported.call("ServletContext.getServletRegistrations");
  }

  @Override
  public FilterRegistration.Dynamic addFilter(String name, String className) {
    throw Unsupported.call("ServletContext.addFilter");
  }

  @Override
  public FilterRegistration.Dynamic addFilter(String name, Filter filter) {
    throw Unsupported.call("ServletContext.addFilter");
  }

  @Override
  public FilterRegistration.Dynamic addFilter(String name, Class<? extends Filter> type) {
    throw Unsupported.call("ServletContext.addFilter");
  }

  @Override
  public <T extends Filter> T createFilter(Class<T> type) {
    throw Unsupported.call("ServletContext.createFilter");
  }

  @Override
  public FilterRegistration getFilterRegistration(String name) {
    throw Unsupported.call("ServletContext.getFilterRegistration");
  }

  @Override
  public Map<String, ? extends FilterRegistration> getFilterRegistrations() {
    throw Unsupported.call("ServletContext.getFilterRegistrations");
  }

  @Override
  public void addListener(String className) {
    throw Unsupported.call("ServletContext.addListener");
  }

  @Override
  public <T extends EventListener> void addListener(T listener) {
    throw Unsupported.call("ServletContext.addListener");
  }

  @Override
  public void addListener(Class<? extends EventListener> type) {
    throw Unsupported.call("ServletContext.addListener");
  }

  @Override
  public <T extends EventListener> T createListener(Class<T> type) {
    throw Unsupported.call("ServletContext.createListener");
  }

  @Override
  public SessionCookieConfig getSessionCookieConfig() {
    throw Unsupported.call("ServletContext.getSessionCookieConfig");
  }

  @Override
  public void setSessionTrackingModes(Set<SessionTrackingMode> modes) {
    throw Unsupported.call("ServletContext.setSessionTrackingModes");
  }

  @Override
  public Set<SessionTrackingMode> getDefaultSessionTrackingModes() {
    throw Unsupported.call("ServletContext.getDefaultSessionTrackingModes");
  }

  @Override
  public Set<SessionTrackingMode> getEffectiveSessionTrackingModes() {
    throw Unsupported.call("ServletContext.getEffectiveSessionTrackingModes");
  }

  @Override
  public JspConfigDescriptor getJspConfigDescriptor() {
    throw Unsupported.call("ServletContext.getJspConfigDescriptor");
  }

  @Override
  public void declareRoles(String... roles) {
    throw Unsupported.call("ServletContext.declareRoles");
  }

  @Override
  public void setSessionTimeout(int minutes) {
    throw Unsupported.call("ServletContext.setSessionTimeout");
  }

  @Override
  public void setRequestCharacterEncoding(String name) {
    throw Unsupported.call("ServletContext.setRequestCharacterEncoding");
  }

  @Override
  public void setResponseCharacterEncoding(String name) {
    throw Unsupported.call("ServletContext.setResponseCharacterEncoding");
  }
}
