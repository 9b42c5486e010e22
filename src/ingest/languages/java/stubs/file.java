package java.nio.file;

import java.io.*;
import java.util.List;

interface Path extends Iterable<Path> { static Path of(Object... parts); Path resolve(Object other); Path getParent(); Path getFileName(); Path toAbsolutePath(); Path normalize(); File toFile(); }
class Paths { static Path get(Object... parts); }
class Files {
  static byte[] readAllBytes(Path path); static String readString(Object... path); static List<String> readAllLines(Object... path);
  static InputStream newInputStream(Object... path); static OutputStream newOutputStream(Object... path); static BufferedReader newBufferedReader(Object... path);
}
