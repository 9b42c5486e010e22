package java.nio.charset;

class Charset { static Charset forName(String name); static Charset defaultCharset(); String name(); String displayName(); }
class StandardCharsets { static final Charset UTF_8, UTF_16, US_ASCII, ISO_8859_1; }
