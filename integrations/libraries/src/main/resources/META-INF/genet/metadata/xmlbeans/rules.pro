# The compiled schema names the class that implements each of its interfaces.
-if interface **.* extends org.apache.xmlbeans.XmlObject
-keep class <1>.impl.<2>Impl { <init>(...); }

-if interface **.*$* extends org.apache.xmlbeans.XmlObject
-keep class <1>.impl.<2>Impl$<3>Impl { <init>(...); }

-if class org.apache.xmlbeans.impl.schema.SchemaTypeLoaderImpl
-keep class org.apache.xmlbeans.metadata.system.*.TypeSystemHolder { public static ** typeSystem; }

-keepclassmembers class * extends org.apache.xmlbeans.StringEnumAbstractBase { public static ** table; }

# Office's simple types are made for attributes, whose getters name only a String or a number.
-if interface **.CT* extends org.apache.xmlbeans.XmlObject
-keep class <1>.impl.ST*Impl { <init>(...); }

-if interface org.openxmlformats.schemas.**.CT*
-keep class org.openxmlformats.schemas.officeDocument.x2006.relationships.impl.ST*Impl { <init>(...); }
