package java.io;

interface Serializable {}
interface Closeable extends AutoCloseable {}
class IOException extends Exception {}
class File implements Serializable { String getName(); String getPath(); String getAbsolutePath(); File getParentFile(); java.nio.file.Path toPath(); }
class InputStream implements Closeable { int read(Object... buffer); }
class FileInputStream extends InputStream {} class ByteArrayInputStream extends InputStream {} class BufferedInputStream extends InputStream {}
class OutputStream implements Closeable {}
class FileOutputStream extends OutputStream {} class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); }
class PrintStream extends OutputStream implements Appendable {}
class Reader implements Closeable { int read(Object... buffer); }
class StringReader extends Reader {} class InputStreamReader extends Reader {} class FileReader extends Reader {} class BufferedReader extends Reader { String readLine(); }
class Writer implements Closeable, Appendable {}
class StringWriter extends Writer {} class PrintWriter extends Writer {} class OutputStreamWriter extends Writer {} class BufferedWriter extends Writer {}
