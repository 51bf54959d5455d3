# The generated class of a message logger or bundle is found by its interface's name.
-if @org.jboss.logging.annotations.MessageLogger interface **
-keep class <1>_*$logger* { <init>(...); }

-if @org.jboss.logging.annotations.MessageBundle interface **
-keep class <1>_*$bundle* { public static ** INSTANCE; }
